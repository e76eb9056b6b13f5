package io.github.warptally.cpu;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.bindings.linux.timespec;
import io.github.warptally.metric.CounterException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time or page faults of another process from the kernel's accounting, which is open even where perf events are not. */
final class ProcfsMeter implements Meter {
    /** HotSpot starts further threads of these kinds as it needs them. Linux keeps 15 letters of a name. */
    private static final Pattern LATE_JVM_THREAD = Pattern.compile(
            "C[12] CompilerThre|JVMCI.*|GC Thread#\\d+|G1 .*|Z(Worker|Driver).*|Shenandoah.*|RuntimeWorker.*");

    /** In a stat file, counted from the field after the name. */
    private static final int MINOR_FAULTS = 7;

    private static final int MAJOR_FAULTS = 9;

    /** What threads that have ended may add without mattering. */
    private static final double UNEXPLAINED_SHARE = 0.01;

    private final GenericEvent event;
    private final Threads threads;
    private final int process;
    private final Set<Integer> jvmThreads = new HashSet<>();
    /** Of the JVM's own threads, also those that have ended, where perf events are open. */
    private @Nullable Meter jvmByPerf;

    private Map<Integer, Long> threadsBefore = Map.of();
    private long before;
    private int mainThread;

    ProcfsMeter(GenericEvent event, Threads threads, int process) {
        this.event = event;
        this.threads = threads;
        this.process = process;
        if (threads instanceof Threads.Application) {
            jvmThreads.addAll(Threads.of(process));
        }
        lap(new double[1]);
        // Any JVM has had page faults by now.
        if (before == 0
                && event == GenericEvent.PAGE_FAULTS
                && (!(threads instanceof Threads.One one) || one.thread() == process)) {
            throw new CounterException(
                    "This kernel does not count page faults. Run outside any sandbox that stands in for it.");
        }
        if (threads instanceof Threads.Application(int _, int main)) {
            mainThread = main;
            jvmByPerf = followJvm();
        }
    }

    private @Nullable Meter followJvm() {
        try {
            return PerfEventMeter.following(
                    event,
                    jvmThreads.stream().filter(thread -> thread != mainThread).toList());
        } catch (CounterException closed) {
            return null;
        }
    }

    @Override
    public void lap(double[] counts) {
        try {
            if (threads instanceof Threads.Application) {
                counts[0] = applicationLap();
                return;
            }
            long now = threads instanceof Threads.One one ? ofThread(one.thread()) : ofProcess();
            counts[0] = (double) (now - before);
            before = now;
        } catch (IOException e) {
            throw new CounterException("The kernel's accounting cannot be read: " + e + ".");
        }
    }

    /** A thread that has ended shows only in the total, where the JIT's look like the application's. */
    private double applicationLap() throws IOException {
        long unexplained = ofProcess() - before;
        long application = 0;
        long jvm = 0;
        Map<Integer, Long> now = new HashMap<>();
        for (int thread : Threads.of(process)) {
            try {
                long count = ofThread(thread);
                long step = count - threadsBefore.getOrDefault(thread, 0L);
                if (!isTheJvms(thread)) {
                    application += step;
                } else if (thread != mainThread) {
                    jvm += step;
                }
                unexplained -= step;
                now.put(thread, count);
            } catch (IOException ended) {
                // Its work stays unexplained.
            }
        }
        threadsBefore = now;
        before = ofProcess();
        double[] allOfTheJvms = {Double.NaN};
        if (jvmByPerf != null) {
            jvmByPerf.lap(allOfTheJvms);
        }
        if (unexplained <= UNEXPLAINED_SHARE * (double) application) {
            return (double) application;
        }
        double endedJvm = Math.max(0, allOfTheJvms[0] - (double) jvm);
        return (double) application + Math.max(0, (double) unexplained - endedJvm);
    }

    private boolean isTheJvms(int thread) throws IOException {
        return jvmThreads.contains(thread)
                || LATE_JVM_THREAD.matcher(read(task(thread) + "/comm").strip()).matches();
    }

    private String task(int thread) {
        return "/proc/" + process + "/task/" + thread;
    }

    private long ofThread(int thread) throws IOException {
        return event == GenericEvent.TIME
                ? Long.parseLong(read(task(thread) + "/schedstat").split(" ", 2)[0])
                : faults(task(thread));
    }

    private long ofProcess() throws IOException {
        if (event != GenericEvent.TIME) {
            return faults("/proc/" + process);
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment clock = arena.allocate(LinuxH.C_INT);
            if (LinuxH.clock_getcpuclockid(process, clock) != 0) {
                throw new NoSuchFileException("the clock of process " + process);
            }
            return UsageMeter.nanos(clock.get(LinuxH.C_INT, 0), timespec.allocate(arena));
        }
    }

    private static long faults(String folder) throws IOException {
        String stat = read(folder + "/stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", MAJOR_FAULTS + 2);
        return Long.parseLong(fields[MINOR_FAULTS]) + Long.parseLong(fields[MAJOR_FAULTS]);
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() {
        if (jvmByPerf != null) {
            jvmByPerf.close();
        }
    }
}
