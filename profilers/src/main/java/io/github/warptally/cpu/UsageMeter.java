package io.github.warptally.cpu;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.bindings.linux.rusage;
import io.github.warptally.bindings.linux.timespec;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Time or page faults of the calling thread from the kernel's accounting. */
final class UsageMeter implements Meter {
    private final GenericEvent event;
    private final MemorySegment answer = rusage.allocate(Arena.ofAuto());
    private long before;

    private UsageMeter(GenericEvent event) {
        this.event = event;
    }

    static Meter.Group group(GenericEvent event) {
        return new Meter.Group(
                List.of(event.event()),
                threads -> switch (threads) {
                    case Threads.Own _ -> new UsageMeter(event);
                    case Threads.One(int process, int _) -> new ProcfsMeter(event, threads, process);
                    case Threads.Application(int process, int _) -> new ProcfsMeter(event, threads, process);
                    case Threads.All(int process) -> new ProcfsMeter(event, threads, process);
                },
                Obstacle.THREADS_ENDED);
    }

    static long nanos(int clock, MemorySegment scratch) {
        if (LinuxH.clock_gettime(clock, scratch) != 0) {
            throw new CounterException("The kernel's accounting has no clock for the fork.");
        }
        return TimeUnit.SECONDS.toNanos(timespec.tv_sec(scratch)) + timespec.tv_nsec(scratch);
    }

    @Override
    public void lap(double[] counts) {
        long now;
        if (event == GenericEvent.TIME) {
            now = nanos(LinuxH.CLOCK_THREAD_CPUTIME_ID(), answer);
        } else {
            LinuxH.getrusage(LinuxH.RUSAGE_THREAD(), answer);
            now = rusage.ru_minflt(answer) + rusage.ru_majflt(answer);
        }
        counts[0] = (double) (now - before);
        before = now;
    }

    @Override
    public void close() {}
}
