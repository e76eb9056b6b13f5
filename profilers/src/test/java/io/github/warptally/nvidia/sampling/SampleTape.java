package io.github.warptally.nvidia.sampling;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Quantity;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Replays what CUPTI gave {@link SampleTaping}. A tape has a line for the launches, one for each counter, and then one for
 * each decoding, for each sample that this changed, and for each clearing.
 */
final class SampleTape implements SampleBuffer {
    private final Deque<String[]> lines = new ArrayDeque<>();
    private final Map<Integer, String[]> samples = new HashMap<>();
    private long begun;

    final long launches;
    final long blocksEach;
    final Plan plan;

    SampleTape(String name) throws IOException {
        try (var text = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(SampleTape.class.getResourceAsStream(name + ".txt.gz")), StandardCharsets.UTF_8))) {
            text.lines().forEach(line -> lines.add(line.split(" ", -1)));
        }
        String[] head = take("launched");
        launches = Long.parseLong(head[1]);
        blocksEach = Long.parseLong(head[2]);
        var counters = new EnumMap<Signal, String>(Signal.class);
        while (isNext("counter")) {
            String[] counter = take("counter");
            counters.put(Signal.valueOf(counter[1]), counter[2]);
        }
        plan = new Plan(head[3], counters, new EnumMap<>(Quantity.class), Long.parseLong(head[4]));
    }

    boolean isNext(String kind) {
        return !lines.isEmpty() && lines.peek()[0].equals(kind);
    }

    /** What follows a clearing depends on when it came, so the reader must do as it did then. */
    private String[] take(String kind) {
        assertThat(lines.peek()).startsWith(kind);
        return lines.remove();
    }

    @Override
    public void clear() {
        take("clear");
        samples.clear();
    }

    @Override
    public boolean decode() {
        String[] decoding = take("decode");
        begun = Long.parseLong(decoding[2]);
        while (isNext("sample")) {
            String[] sample = take("sample");
            samples.put(Integer.valueOf(sample[1]), sample);
        }
        return Boolean.parseBoolean(decoding[1]);
    }

    @Override
    public long begun() {
        return begun;
    }

    @Override
    public MemorySegment evaluate(int index) {
        return Arena.ofAuto()
                .allocateFrom(
                        JAVA_DOUBLE,
                        Stream.of(samples.get(index))
                                .skip(3)
                                .mapToDouble(Double::parseDouble)
                                .toArray());
    }

    @Override
    public long endNanos(int index) {
        return Long.parseLong(samples.get(index)[2]);
    }

    @Override
    public void close() {}
}
