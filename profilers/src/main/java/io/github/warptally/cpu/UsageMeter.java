package io.github.warptally.cpu;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.bindings.linux.rusage;
import io.github.warptally.bindings.linux.timespec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;

/** Time or page faults from the kernel's accounting, which is open even where perf events are not. */
final class UsageMeter implements Meter {
    private final Generic generic;
    private final boolean wholeProcess;
    private final MemorySegment answer = rusage.allocate(Arena.ofAuto());
    private long before;

    UsageMeter(Generic generic, boolean wholeProcess) {
        this.generic = generic;
        this.wholeProcess = wholeProcess;
    }

    @Override
    public void lap(double[] counts) {
        long now;
        if (generic == Generic.TIME) {
            LinuxH.clock_gettime(
                    wholeProcess ? LinuxH.CLOCK_PROCESS_CPUTIME_ID() : LinuxH.CLOCK_THREAD_CPUTIME_ID(), answer);
            now = TimeUnit.SECONDS.toNanos(timespec.tv_sec(answer)) + timespec.tv_nsec(answer);
        } else {
            LinuxH.getrusage(wholeProcess ? LinuxH.RUSAGE_SELF() : LinuxH.RUSAGE_THREAD(), answer);
            now = rusage.ru_minflt(answer) + rusage.ru_majflt(answer);
        }
        counts[0] = (double) (now - before);
        before = now;
    }

    @Override
    public void close() {}
}
