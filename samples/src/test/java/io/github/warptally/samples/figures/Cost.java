package io.github.warptally.samples.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.samples.rig.Outcome;
import java.util.ArrayList;
import java.util.List;

/** The wall time that counting adds, from whole runs that differ in one number. */
final class Cost {
    private static final int REPEATS = 3;
    private static final int MORE_ITERATIONS = 30;
    private static final int MORE_FORKS = 3;

    private Cost() {}

    static void measure() {
        Figures.printHeader("Workload", "Added to", "Mean, ms", "90 % interval");
        for (String kernel : List.of("empty", "fp64")) {
            List<Double> iteration = new ArrayList<>();
            List<Double> fork = new ArrayList<>();
            List<Double> run = new ArrayList<>();
            for (int i = 0; i < REPEATS; i++) {
                double base = addedMillis(kernel, 1, 1);
                iteration.add((addedMillis(kernel, 1, 1 + MORE_ITERATIONS) - base) / MORE_ITERATIONS);
                fork.add((addedMillis(kernel, 1 + MORE_FORKS, 1) - base) / MORE_FORKS);
                run.add(base - fork.getLast());
            }
            print(kernel, "an iteration", iteration);
            print(kernel, "a fork", fork);
            print(kernel, "a run, once", run);
        }
    }

    private static double addedMillis(String kernel, int forks, int iterations) {
        String arguments = "Workload -p kernel=%s -f %d -wi 0 -i %d -r 50ms".formatted(kernel, forks, iterations);
        Outcome counted = Figures.JMH.count(arguments);
        assertThat(counted.row().values("gpu.dispatches")).as(counted.console()).hasSize(forks * iterations);
        return 1000 * (counted.seconds() - Figures.JMH.run(arguments).seconds());
    }

    private static void print(String kernel, String what, List<Double> millis) {
        double[] interval = Figures.interval(millis);
        Figures.printRow(
                kernel, what, "%.0f".formatted(interval[0]), "%.0f to %.0f".formatted(interval[1], interval[2]));
    }
}
