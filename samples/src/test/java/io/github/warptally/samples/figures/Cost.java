package io.github.warptally.samples.figures;

import io.github.warptally.samples.rig.Row;
import java.util.List;
import java.util.stream.IntStream;

/** The wall time that counting adds to an iteration, on a nearly idle GPU and on the one that writes most records. */
final class Cost {
    private static final int ITERATIONS = 30;

    private Cost() {}

    static void measure() {
        Figures.printHeader("Workload", "Added to an iteration, ms", "90 % interval");
        for (String kernel : List.of("empty", "fp64")) {
            // One more, since the last holds the benchmark's teardown.
            String arguments =
                    "Workload -p kernel=%s -i %d -r 70ms%s".formatted(kernel, ITERATIONS + 1, Footprint.OPTION);
            List<Double> bare = Figures.JMH.run(arguments).row().values("wall");
            Row counted = Figures.JMH.count(arguments).row().assertExactly("gpu.dispatches", 1);
            double[] added = Figures.interval(IntStream.range(0, ITERATIONS)
                    .mapToObj(i -> counted.values("wall").get(i) - bare.get(i))
                    .toList());
            Figures.printRow(kernel, "%.1f".formatted(added[0]), "%.1f to %.1f".formatted(added[1], added[2]));
        }
    }
}
