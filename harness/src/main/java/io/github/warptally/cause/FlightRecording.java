package io.github.warptally.cause;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * What Flight Recorder saw of one fork after its warm-up.
 *
 * @param time the nanoseconds of all workers in the timed code
 * @param allocation the bytes that were allocated meanwhile
 */
record FlightRecording(Profile time, Profile allocation) {
    private enum Kind {
        RUNNING,
        WAITING,
        COLLECTING,
        ALLOCATING
    }

    /** @param stack null outside the timed code */
    private record Event(
            Kind kind,
            long start,
            double weight,
            long thread,
            boolean worker,
            @Nullable CallStack stack) {}

    private static final int FEWEST_SAMPLES = 20;
    private static final int FEWEST_GAPS = 100;
    private static final double MOST_OFF_BEAT = 0.1;
    private static final Map<String, String> PRIMITIVES = Map.of(
            "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F", "float", "D",
            "double");

    /** The options with which a JVM records to the file. It keeps its other files in the same folder. */
    static List<String> jvmOptions(Path file) throws IOException {
        Path settings = file.resolveSibling("causes.jfc");
        try (InputStream in = requireNonNull(FlightRecording.class.getResourceAsStream("causes.jfc"))) {
            Files.copy(in, settings, StandardCopyOption.REPLACE_EXISTING);
        }
        return List.of(
                // Otherwise samples in inlined code go to whichever method has the next safepoint.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                "-XX:FlightRecorderOptions=stackdepth=256,repository=" + file.getParent(),
                "-XX:StartFlightRecording=dumponexit=true,settings=" + settings + ",filename=" + file);
    }

    /**
     * Empty if it saw too little of the benchmark.
     *
     * @param steady for each of the measured iterations, which are equally long, whether it counts
     */
    static Optional<FlightRecording> read(Path file, Duration warmUp, List<Boolean> steady) throws IOException {
        List<Event> events = new ArrayList<>();
        var stacks = new RecordedStacks();
        try (var recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                event(recording.readEvent(), stacks).ifPresent(events::add);
            }
        }
        var timed = events.stream()
                .filter(event -> event.worker && event.stack != null)
                .mapToLong(Event::start)
                .summaryStatistics();
        if (timed.getCount() == 0) {
            return Optional.empty();
        }
        long end = timed.getMax();
        // Single shots have no set length, so their warm-up can be shorter than it was said to be.
        long start = timed.getMin() + Math.min(warmUp.toNanos(), (end - timed.getMin()) / 10 * 9);
        events.removeIf(event -> event.start < start
                || event.start >= end
                || !steady.get((int) ((event.start - start) * steady.size() / (end - start))));
        return of(events, (end - start) * Collections.frequency(steady, true) / steady.size());
    }

    private static Optional<FlightRecording> of(List<Event> events, long nanos) {
        long workers = events.stream()
                .filter(Event::worker)
                .mapToLong(Event::thread)
                .distinct()
                .count();
        long own = count(events, Kind.RUNNING, true);
        long helpers = count(events, Kind.RUNNING, false);
        // A worker that waits for other threads is as slow as what they do.
        boolean delegates = helpers > own / 2;
        List<Event> waits = events.stream()
                .filter(event -> event.kind == Kind.COLLECTING || (event.kind == Kind.WAITING && !delegates))
                .map(event -> event.kind == Kind.WAITING
                        ? event
                        : new Event(event.kind, event.start, event.weight * workers, 0, false, event.stack))
                .toList();
        long samples = own + (delegates ? helpers : 0);
        if (samples + count(waits, Kind.WAITING, true) < FEWEST_SAMPLES) {
            return Optional.empty();
        }
        // Waits are measured, and the samples share what is left.
        double left = (double) nanos * workers
                - waits.stream().mapToDouble(Event::weight).sum();
        var recording = new FlightRecording(new Profile(), new Profile());
        waits.forEach(wait -> add(recording.time, wait, wait.weight));
        double missed = missedShare(events);
        for (long i = 0; i < Math.round(samples * missed / (1 - missed)) && left > 0; i++) {
            recording.time.add(CallStack.of(CallStack.UNSEEN), left * (1 - missed) / samples);
        }
        for (Event event : events) {
            if (event.kind == Kind.RUNNING && (event.worker || delegates) && left > 0) {
                add(recording.time, event, left * (1 - missed) / samples);
            } else if (event.kind == Kind.ALLOCATING) {
                add(recording.allocation, event, event.weight);
            }
        }
        return Optional.of(recording).filter(_ -> recording.time.total() > 0);
    }

    /**
     * The sampler skips a thread that is in the JVM's own code, and that time must not go to the methods that it did
     * see. If it skips each time by the same chance, that chance is how much rarer a gap of two periods is than a gap of
     * one. Longer gaps tell nothing, since a busy machine makes them too.
     */
    private static double missedShare(List<Event> events) {
        List<Long> gaps = new ArrayList<>();
        Map<Long, Long> previous = new HashMap<>();
        events.stream()
                .filter(event -> event.worker && (event.kind == Kind.RUNNING || event.kind == Kind.WAITING))
                .sorted(Comparator.comparingLong(Event::start))
                .forEach(event -> {
                    Long before = event.kind == Kind.RUNNING
                            ? previous.put(event.thread, event.start)
                            : previous.remove(event.thread);
                    if (before != null && event.kind == Kind.RUNNING) {
                        gaps.add(event.start - before);
                    }
                });
        if (gaps.size() < FEWEST_GAPS) {
            return 0;
        }
        double period = gaps.stream().sorted().toList().get(gaps.size() / 10);
        double single = (double) gaps.stream().filter(gap -> gap < 1.5 * period).count();
        double twice = (double)
                gaps.stream().filter(gap -> Math.round(gap / period) == 2).count();
        // A sampler that waits for a processor keeps no beat, and its gaps then say nothing of the JVM.
        long offBeat = gaps.stream()
                .filter(gap -> gap < 3 * period && Math.abs(gap / period - Math.rint(gap / period)) > 0.3)
                .count();
        return offBeat > MOST_OFF_BEAT * (single + twice) ? 0 : Math.min(twice / single, 0.9);
    }

    private static void add(Profile profile, Event event, double weight) {
        if (event.stack != null) {
            profile.add(event.stack, weight);
        }
    }

    private static long count(List<Event> events, Kind kind, boolean worker) {
        return events.stream()
                .filter(event -> event.kind == kind && event.worker == worker)
                .count();
    }

    private static Optional<Event> event(RecordedEvent event, RecordedStacks stacks) {
        String type = event.getEventType().getName();
        long start = ChronoUnit.NANOS.between(Instant.EPOCH, event.getStartTime());
        double nanos = (double) event.getDuration().toNanos();
        if (type.equals("jdk.GCPhasePause")) {
            return Optional.of(new Event(Kind.COLLECTING, start, nanos, 0, false, CallStack.of("garbage collection")));
        }
        RecordedThread thread = event.hasField("sampledThread") ? event.getThread("sampledThread") : event.getThread();
        String name = thread == null ? null : thread.getJavaName();
        if (name == null || name.equals("main") || name.startsWith("JFR ") || event.getStackTrace() == null) {
            return Optional.empty();
        }
        boolean worker = name.contains("-jmh-worker-");
        Kind kind = switch (type) {
            case "jdk.ExecutionSample" -> Kind.RUNNING;
            // Another thread in native code is nearly always waiting for input.
            case "jdk.NativeMethodSample" -> worker ? Kind.RUNNING : null;
            case "jdk.ThreadSleep", "jdk.ThreadPark", "jdk.JavaMonitorEnter", "jdk.JavaMonitorWait" ->
                worker ? Kind.WAITING : null;
            case "jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB" -> Kind.ALLOCATING;
            default -> null;
        };
        if (kind == null) {
            return Optional.empty();
        }
        String leaf = type.equals("jdk.JavaMonitorEnter") ? "waiting for a lock" : "";
        double weight = nanos;
        if (kind == Kind.ALLOCATING) {
            leaf = "new " + simpleName(event.getClass("objectClass").getName());
            // The object that needed a new buffer stands for all that fit in one.
            weight = (double) event.getLong(event.hasField("tlabSize") ? "tlabSize" : "allocationSize");
        }
        CallStack stack = stacks.of(event.getStackTrace(), worker, leaf).orElse(null);
        return Optional.of(new Event(kind, start, weight, requireNonNull(thread).getJavaThreadId(), worker, stack));
    }

    /** As in "int[][]" for "[[I". */
    private static String simpleName(String type) {
        int dimensions = type.lastIndexOf('[') + 1;
        String element = type.substring(dimensions).replaceFirst("^L(.*);$", "$1");
        return (dimensions > 0 ? PRIMITIVES.getOrDefault(element, element) : element).replaceFirst(".*\\.", "")
                + "[]".repeat(dimensions);
    }
}
