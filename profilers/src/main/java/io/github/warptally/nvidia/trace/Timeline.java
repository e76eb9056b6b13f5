package io.github.warptally.nvidia.trace;

import io.github.warptally.nvidia.cupti.KernelNames;
import io.github.warptally.sidefile.Json;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The first spans and counter values of a trace, for a file in Chrome's JSON format, which Perfetto opens. */
final class Timeline {
    private static final int MOST_EVENTS = 200_000;

    private record Span(String name, String track, long start, long end) {}

    private record Point(String track, long time, double value) {}

    /** A row of the picture. Perfetto drops a span that overlaps another in its row without lying within it. */
    private static final class Lane {
        final Deque<Long> ends = new ArrayDeque<>();
        final int id;

        Lane(int id) {
            this.id = id;
        }

        /** Spans come in the order of their starts. */
        boolean takes(Span span) {
            while (!ends.isEmpty() && ends.getFirst() <= span.start) {
                ends.pop();
            }
            return ends.isEmpty() || ends.getFirst() >= span.end;
        }
    }

    private final List<Span> spans = new ArrayList<>();
    private final List<Point> points = new ArrayList<>();
    private long leftOff;

    synchronized void span(String name, String track, long start, long end) {
        if (spans.size() < MOST_EVENTS) {
            spans.add(new Span(name.intern(), track.intern(), start, end));
        } else {
            leftOff++;
        }
    }

    /** The value holds from this time until the track's next. */
    synchronized void point(String track, long time, double value) {
        if (points.size() < MOST_EVENTS) {
            points.add(new Point(track, time, value));
        } else {
            leftOff++;
        }
    }

    /** Returns what the console says of it. */
    synchronized String save(Path file) {
        try (Writer out = Files.newBufferedWriter(file)) {
            write(out);
        } catch (IOException e) {
            return "The timeline cannot be written: " + e;
        }
        return "The timeline is in " + file + "."
                + (leftOff > 0 ? " It is full, and lacks the last " + leftOff + " events." : "");
    }

    private void write(Writer out) throws IOException {
        spans.sort(Comparator.comparingLong(Span::start).thenComparingLong(span -> -span.end));
        long origin = LongStream.concat(
                        spans.stream().mapToLong(Span::start), points.stream().mapToLong(Point::time))
                .min()
                .orElse(0);
        out.write("{\"traceEvents\": [" + Json.write(label("process_name", 0, "Benchmark")));
        Map<String, List<Lane>> tracks = new HashMap<>();
        Map<String, String> names = new HashMap<>();
        int laneCount = 0;
        for (Span span : spans) {
            List<Lane> lanes = tracks.computeIfAbsent(span.track, _ -> new ArrayList<>());
            Lane lane =
                    lanes.stream().filter(one -> one.takes(span)).findFirst().orElse(null);
            if (lane == null) {
                lane = new Lane(++laneCount + 1);
                lanes.add(lane);
                append(out, label("thread_name", lane.id, span.track));
            }
            lane.ends.push(span.end);
            Map<Object, Object> event = event("X", names.computeIfAbsent(span.name, KernelNames::readable), lane.id);
            event.putAll(Json.object("ts", micros(span.start - origin), "dur", micros(span.end - span.start)));
            append(out, event);
        }
        for (Point point : points) {
            // Perfetto names the track by the event and its argument together.
            Map<Object, Object> event = event("C", "GPU", 0);
            event.putAll(Json.object("ts", micros(point.time - origin), "args", Json.object(point.track, point.value)));
            append(out, event);
        }
        out.write("]}\n");
    }

    private static BigDecimal micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3);
    }

    private static Map<Object, Object> event(String phase, String name, int lane) {
        return Json.object("ph", phase, "name", name, "pid", 1, "tid", lane);
    }

    private static Map<Object, Object> label(String kind, int lane, String text) {
        Map<Object, Object> event = event("M", kind, lane);
        event.put("args", Json.object("name", text));
        return event;
    }

    private static void append(Writer out, Map<Object, Object> event) throws IOException {
        out.write("," + Json.write(event));
    }
}
