package io.github.warptally.nvidia.sampling;

import io.github.warptally.diagnosis.Diagnosis;
import io.github.warptally.diagnosis.Evidence;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** What an H100 counted for one operation in each set, as CounterRecording printed it. */
record LimitsRecording(String name, String expected, List<Window> sets) {
    private static final int MULTIPROCESSORS = 132;

    /** By name. */
    static final Map<String, LimitsRecording> ALL = read();

    record Window(Plan plan, double operations, double nanos, double sampledNanos, List<Double> values) {
        Tally without(Set<Signal> missing) {
            var counters = new EnumMap<>(plan.counters());
            counters.keySet().removeAll(missing);
            var smaller = new Plan(plan.chip(), counters, plan.gaps(), plan.intervalNanos());
            var sample = new Sample(smaller);
            List<String> recorded = plan.columns();
            sample.read(MemorySegment.ofArray(smaller.columns().stream()
                    .mapToDouble(column -> values.get(recorded.indexOf(column)))
                    .toArray()));
            sample.setNanos(sampledNanos);
            var tally = new Tally();
            for (Quantity quantity : Quantity.values()) {
                tally.add(quantity, sample.amount(quantity));
            }
            tally.add(Quantity.OPERATIONS, operations);
            tally.add(Quantity.MEASURED_NANOS, nanos);
            tally.add(Quantity.MULTIPROCESSOR_NANOS, MULTIPROCESSORS * tally.amount(Quantity.BUSY_NANOS));
            return tally;
        }
    }

    private static Map<String, LimitsRecording> read() {
        Map<String, LimitsRecording> all = new LinkedHashMap<>();
        try (InputStream in = new GZIPInputStream(LimitsRecording.class.getResourceAsStream("limits.txt.gz"))) {
            Plan plan = null;
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                String[] words = line.split(" ", -1);
                if (words[0].equals("set")) {
                    var counters = new EnumMap<Signal, String>(Signal.class);
                    Arrays.stream(words, 2, words.length)
                            .map(pair -> pair.split("=", 2))
                            .forEach(pair -> counters.put(Signal.valueOf(pair[0]), pair[1]));
                    plan = new Plan(words[1], counters, new EnumMap<>(Quantity.class), Plan.USUAL_INTERVAL_NANOS);
                } else {
                    String[] title = (words[0] + ":").split(":", -1);
                    List<Double> numbers = Arrays.stream(words, 1, words.length)
                            .map(Double::valueOf)
                            .toList();
                    all.computeIfAbsent(title[0], name -> new LimitsRecording(name, title[1], new ArrayList<>()))
                            .sets
                            .add(new Window(
                                    plan,
                                    numbers.get(0),
                                    numbers.get(1),
                                    numbers.get(2),
                                    numbers.subList(3, numbers.size())));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    Diagnosis diagnosis(Set<Signal> missing) {
        List<Tally> tallies = sets.stream().map(set -> set.without(missing)).toList();
        return Diagnosis.of(new Evidence(tallies.getFirst(), tallies.subList(1, tallies.size())))
                .orElseThrow();
    }

    Diagnosis diagnosis() {
        return diagnosis(Set.of());
    }

    /** The least of the sets' windows, since the first one also warmed the JVM up. */
    double nanosAnOperation() {
        return sets.stream()
                .mapToDouble(set -> set.nanos / set.operations)
                .min()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return name;
    }
}
