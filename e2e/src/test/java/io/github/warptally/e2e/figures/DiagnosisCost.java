package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import java.util.List;
import java.util.stream.IntStream;

/** The time that the search for a bottleneck adds to a benchmark, and how far it moves the score. */
final class DiagnosisCost {
    /** Each is a benchmark of its own, so each fork reads the further sets. */
    private static final String BENCHMARKS =
            "Limits -p design=PAIR_SUMS,CACHED_TABLE,HORNER,BRAIN_PRODUCTS,LONG_ROWS -w 30ms -i 1 -r 100ms";

    private DiagnosisCost() {}

    static void measure() {
        Figures.printHeader("Further sets in", "Added to a benchmark, s", "Shift, %", "90 % interval");
        measure("The warm-up", BENCHMARKS + " -wi 5");
        measure("An untimed fork", BENCHMARKS + " -wi 1");
    }

    private static void measure(String name, String arguments) {
        Outcome without = Figures.JMH.count(arguments);
        Outcome with = Figures.JMH.run(arguments + " -prof gpu-counters");
        List<String> limits = with.json("jmh-result.json.warptally.json").findValuesAsString("limitKind");
        System.err.println(limits);
        // A search that gave up would be quick.
        assertThat(limits).as(with.console()).hasSameSizeAs(with.rows()).doesNotContain("null");
        double[] shift = Figures.interval(IntStream.range(0, limits.size())
                .mapToObj(i -> 100
                        * (with.rows().get(i).score() / without.rows().get(i).score() - 1))
                .toList());
        Figures.printRow(
                name,
                "%.2f".formatted((with.seconds() - without.seconds()) / limits.size()),
                "%+.2f".formatted(shift[0]),
                "%+.2f to %+.2f".formatted(shift[1], shift[2]));
    }
}
