package io.github.warptally.nvidia;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counter.Json;
import io.github.warptally.counter.Quantity;
import io.github.warptally.counter.Tally;
import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds up traced work as it arrives, in bounded memory. */
final class KernelLedger implements ActivityStream.Listener {
    /** A row that has too many siblings is added to one of this name. */
    private static final String OTHERS = "(others)";

    private static final int MOST_ROWS = 10_000;
    private static final int MOST_SHOWN = 15;
    private static final int MOST_IN_SIDE_FILE = 200;
    private static final int MOST_EVENTS = 200_000;

    private static final class Sum {
        long count;
        long nanos;

        void add(long duration) {
            count++;
            nanos += duration;
        }
    }

    private final Map<ActivityStream.Launch, Sum> kernels = new HashMap<>();
    private final Map<String, Sum> ranges = new HashMap<>();
    private final Tally tally = new Tally();
    private final @Nullable List<Span> timeline;
    private boolean recording;
    private long dropped;
    private long leftOffTimeline;

    private record Span(String name, String track, long start, long end) {}

    KernelLedger(boolean keepsTimeline) {
        timeline = keepsTimeline ? new ArrayList<>() : null;
    }

    synchronized void setRecording(boolean on) {
        recording = on;
    }

    @Override
    public synchronized void kernel(ActivityStream.Launch launch, int stream, long start, long end) {
        if (recording) {
            boolean room = kernels.size() < MOST_ROWS || kernels.containsKey(launch);
            kernels.computeIfAbsent(
                            room ? launch : new ActivityStream.Launch(OTHERS, 0, List.of(), List.of(), 0, 0),
                            _ -> new Sum())
                    .add(end - start);
            tally.add(Quantity.LAUNCHES, 1);
            tally.add(Quantity.KERNEL_NANOS, (double) (end - start));
            tally.add(Quantity.REGISTER_NANOS, (double) (end - start) * launch.registers());
            span(launch.name(), "GPU " + launch.device() + ", stream " + stream, start, end);
        }
    }

    @Override
    public synchronized void copy(Quantity direction, long bytes, int stream, long start, long end) {
        if (recording) {
            tally.add(direction, (double) bytes);
            span(
                    direction.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", " + bytes + " B",
                    "Copies, stream " + stream,
                    start,
                    end);
        }
    }

    @Override
    public synchronized void allocation(long bytes) {
        if (recording) {
            tally.add(Quantity.ALLOCATIONS, 1);
            tally.add(Quantity.ALLOCATED_BYTES, (double) bytes);
        }
    }

    @Override
    public synchronized void range(String name, long start, long end) {
        if (recording) {
            ranges.computeIfAbsent(
                            ranges.size() < MOST_ROWS || ranges.containsKey(name) ? name : OTHERS, _ -> new Sum())
                    .add(end - start);
            span(name, "NVTX", start, end);
        }
    }

    @Override
    public synchronized void dropped(long records) {
        dropped += recording ? records : 0;
    }

    private void span(String name, String track, long start, long end) {
        if (timeline != null && timeline.size() < MOST_EVENTS) {
            timeline.add(new Span(name.intern(), track.intern(), start, end));
        } else {
            leftOffTimeline++;
        }
    }

    /** Its counts are withheld if any record is missing. */
    synchronized Tally tally() {
        if (dropped > 0) {
            tally.withholdWork(dropped + " of CUPTI's records were dropped, or were of kernels that had not ended.");
        }
        return tally;
    }

    /** For each operation, with the longest first. */
    synchronized List<Map<Object, Object>> kernels(
            double operations,
            IntFunction<Occupancy.Room> rooms,
            Function<ActivityStream.Launch, OptionalInt> localBytes) {
        double total = tally.amount(Quantity.KERNEL_NANOS);
        return kernels.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
                .limit(MOST_IN_SIDE_FILE)
                .map(entry -> {
                    ActivityStream.Launch launch = entry.getKey();
                    Map<Object, Object> row = Json.object(
                            "name",
                            KernelNames.readable(launch.name()),
                            "launches",
                            entry.getValue().count / operations,
                            "nanos",
                            entry.getValue().nanos / operations,
                            "share",
                            100 * entry.getValue().nanos / total);
                    if (!launch.name().equals(OTHERS)) {
                        var occupancy = Occupancy.of(
                                rooms.apply(launch.device()),
                                launch.block().stream().reduce(1, Math::multiplyExact),
                                launch.registers(),
                                launch.sharedBytes());
                        row.putAll(Json.object(
                                "grid",
                                launch.grid(),
                                "block",
                                launch.block(),
                                "registers",
                                launch.registers(),
                                "sharedBytes",
                                launch.sharedBytes(),
                                "occupancy",
                                occupancy.percent(),
                                "limiter",
                                occupancy.limiter()));
                        localBytes.apply(launch).ifPresent(bytes -> row.put("localBytes", bytes));
                    }
                    return row;
                })
                .toList();
    }

    synchronized List<Map<Object, Object>> ranges(double operations) {
        return ranges.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
                .limit(MOST_IN_SIDE_FILE)
                .map(entry -> Json.object(
                        "name",
                        entry.getKey(),
                        "calls",
                        entry.getValue().count / operations,
                        "nanos",
                        entry.getValue().nanos / operations))
                .toList();
    }

    synchronized List<String> lines(List<Map<Object, Object>> kernelRows, List<Map<Object, Object>> rangeRows) {
        String layout = "%7s %11s %11s %14s %10s %5s %8s %7s %9s %-13s %s";
        List<String> lines = new ArrayList<>(List.of(layout.formatted(
                "Share",
                "us/op",
                "Launches/op",
                "Grid",
                "Block",
                "Regs",
                "Shared B",
                "Local B",
                "Occupancy",
                "Limiter",
                "Kernel")));
        kernelRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add(layout.formatted(
                        Digits.decimals(number(row, "share"), 1) + " %",
                        Digits.significant(number(row, "nanos") / 1000, 4),
                        Digits.significant(number(row, "launches"), 3),
                        shape(row.getOrDefault("grid", "")),
                        shape(row.getOrDefault("block", "")),
                        row.getOrDefault("registers", ""),
                        row.getOrDefault("sharedBytes", ""),
                        row.getOrDefault("localBytes", ""),
                        row.containsKey("occupancy") ? Digits.decimals(number(row, "occupancy"), 0) + " %" : "",
                        row.getOrDefault("limiter", ""),
                        row.get("name"))));
        if (kernels.size() > MOST_SHOWN) {
            lines.add("And " + (kernels.size() - MOST_SHOWN) + " more kernels or shapes.");
        }
        rangeRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add("NVTX range " + row.get("name") + ": "
                        + Digits.significant(number(row, "calls"), 3) + " an operation, "
                        + Digits.significant(number(row, "nanos") / 1000, 4) + " us/op on the host"));
        if (timeline != null && leftOffTimeline > 0) {
            lines.add("The timeline ends after " + MOST_EVENTS + " events, and lacks " + leftOffTimeline + ".");
        }
        return lines;
    }

    private static double number(Map<Object, Object> row, String name) {
        return ((Number) requireNonNull(row.get(name))).doubleValue();
    }

    private static String shape(Object sizes) {
        return String.valueOf(sizes).replaceAll("(, 1)+]|[\\[\\]]", "").replace(", ", "x");
    }

    /** In the JSON trace format of Chrome, which Perfetto opens. */
    synchronized String timeline() {
        List<Span> spans = requireNonNull(timeline);
        long origin = spans.stream().mapToLong(Span::start).min().orElse(0);
        Map<String, Integer> tracks = new LinkedHashMap<>();
        Map<String, String> names = new HashMap<>();
        List<Object> events = new ArrayList<>();
        for (Span span : spans) {
            events.add(Json.object(
                    "ph",
                    "X",
                    "name",
                    names.computeIfAbsent(span.name, KernelNames::readable),
                    "pid",
                    1,
                    "tid",
                    tracks.computeIfAbsent(span.track, _ -> tracks.size() + 1),
                    "ts",
                    (span.start - origin) / 1e3,
                    "dur",
                    (span.end - span.start) / 1e3));
        }
        tracks.forEach((track, id) -> events.add(Json.object(
                "ph", "M", "name", "thread_name", "pid", 1, "tid", id, "args", Json.object("name", track))));
        return Json.write(Json.object("traceEvents", events));
    }
}
