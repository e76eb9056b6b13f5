package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Row;
import java.util.List;
import java.util.stream.IntStream;

/** The wall time that counting adds to an iteration. */
final class Cost {
    private Cost() {}

    /** On a nearly idle GPU, and on the one that writes most records. */
    static void measure() {
        header();
        for (String kernel : List.of("empty", "fp64")) {
            measure(kernel, "Workload -r 70ms -p kernel=" + kernel, "gpu-counters:diagnose=false", 30);
        }
    }

    static void header() {
        Figures.printHeader("Workload", "Added to an iteration, ms", "90 % interval");
    }

    static void measure(String name, String workload, String profiler, int iterations) {
        // One more, since the last holds the benchmark's teardown.
        String arguments = workload + " -i " + (iterations + 1) + Footprint.OPTION;
        List<Double> bare = Figures.JMH.run(arguments).row().values("wall");
        Row counted = Figures.JMH.run(arguments + " -prof " + profiler).row();
        assertThat(counted.values(profiler.substring(0, 3) + ".time")).hasSize(iterations + 1);
        double[] added = Figures.interval(IntStream.range(0, iterations)
                .mapToObj(i -> counted.values("wall").get(i) - bare.get(i))
                .toList());
        Figures.printRow(name, "%.2f".formatted(added[0]), "%.2f to %.2f".formatted(added[1], added[2]));
    }
}
