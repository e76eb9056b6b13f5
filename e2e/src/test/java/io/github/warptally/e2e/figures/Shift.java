package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How far counting moves JMH's score. Each round pairs a bare run with a counted one, in alternating order. */
final class Shift {
    private static final int FORKS_A_RUN = 4;

    private Shift() {}

    /** The GPU's workloads by their short names. */
    static void measure(int rounds, String profiler, List<String> workloads) {
        if (workloads.equals(List.of("cold"))) {
            measure(rounds, profiler, "Cold -wi 0 -i 1");
            return;
        }
        if (workloads.equals(List.of("queue"))) {
            measure(rounds, profiler, "Workload -p kernel=queue -wi 1 -w 200ms -i 5 -r 200ms");
            return;
        }
        String kernels =
                workloads.stream().filter(name -> !name.equals("saxpy")).collect(Collectors.joining(","));
        measure(
                rounds,
                profiler,
                (workloads.contains("saxpy") ? "Saxpy -p variant=scalar " : "")
                        + (kernels.isEmpty() ? "" : "Workload -p kernel=" + kernels + " ")
                        + "-wi 1 -w 200ms -i 1 -r 200ms");
    }

    static void measure(int rounds, String profiler, String arguments) {
        Map<String, List<Double>> logRatios = new LinkedHashMap<>();
        Map<String, List<Double>> bareScores = new LinkedHashMap<>();
        String plain = arguments + " -f " + FORKS_A_RUN;
        String counting = plain + " -prof " + profiler;
        for (int round = 0; round < rounds; round++) {
            Outcome first = round % 2 == 0 ? Figures.JMH.run(counting) : null;
            List<Row> bare = Figures.JMH.run(plain).rows();
            Outcome counted = first == null ? Figures.JMH.run(counting) : first;
            // A fork whose counts were withheld may not have been sampled at all.
            assertThat(counted.console())
                    .doesNotContainPattern("Withheld \\d\\d metrics|untimed JVM (crashed|did not)");
            for (int i = 0; i < bare.size(); i++) {
                String name = bare.get(i).param("kernel").isEmpty()
                        ? bare.get(i).method()
                        : bare.get(i).param("kernel");
                for (int fork = 0; fork < FORKS_A_RUN; fork++) {
                    double before = score(bare.get(i), fork);
                    double after = score(counted.rows().get(i), fork);
                    bareScores.computeIfAbsent(name, _ -> new ArrayList<>()).add(before);
                    logRatios.computeIfAbsent(name, _ -> new ArrayList<>()).add(Math.log(after / before));
                    System.err.printf("%s: %.4g bare, %.4g counted%n", name, before, after);
                }
            }
        }
        Figures.printHeader("Workload", "Pairs", "Bare, us", "Shift", "90 % interval");
        logRatios.forEach((name, ratios) -> {
            double[] percent = Arrays.stream(Figures.interval(ratios))
                    .map(log -> 100 * Math.expm1(log))
                    .toArray();
            Figures.printRow(
                    name,
                    ratios.size(),
                    "%.4g".formatted(Figures.interval(bareScores.get(name))[0]),
                    "%+.2f %%".formatted(percent[0]),
                    "%+.2f to %+.2f %%".formatted(percent[1], percent[2]));
        });
    }

    private static double score(Row row, int fork) {
        return row.json()
                .at("/primaryMetric/rawData/" + fork)
                .valueStream()
                .mapToDouble(value -> value.asDouble())
                .average()
                .orElseThrow();
    }
}
