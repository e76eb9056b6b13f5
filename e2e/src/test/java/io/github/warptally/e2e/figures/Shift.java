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

/** How far counting moves JMH's score. Each round pairs a bare fork with a counted one, in alternating order. */
final class Shift {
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
                        + "-wi 1 -w 200ms -i 1 -r 400ms");
    }

    static void measure(int rounds, String profiler, String arguments) {
        Map<String, List<Double>> logRatios = new LinkedHashMap<>();
        Map<String, List<Double>> bareScores = new LinkedHashMap<>();
        List<Double> addedSeconds = new ArrayList<>();
        String counting = arguments + " -prof " + profiler;
        for (int round = 0; round < rounds; round++) {
            Outcome first = round % 2 == 0 ? Figures.JMH.run(counting) : null;
            Outcome bareRun = Figures.JMH.run(arguments);
            Outcome countedRun = first == null ? Figures.JMH.run(counting) : first;
            addedSeconds.add(countedRun.seconds() - bareRun.seconds());
            List<Row> bare = bareRun.rows();
            List<Row> counted = countedRun.rows();
            for (int i = 0; i < bare.size(); i++) {
                String name = bare.get(i).param("kernel").isEmpty()
                        ? bare.get(i).method()
                        : bare.get(i).param("kernel");
                // A fork whose counts were withheld may not have been sampled at all.
                assertThat(countedRun.console())
                        .doesNotContainPattern("Withheld \\d\\d metrics|untimed JVM (crashed|did not)");
                bareScores
                        .computeIfAbsent(name, _ -> new ArrayList<>())
                        .add(bare.get(i).score());
                logRatios
                        .computeIfAbsent(name, _ -> new ArrayList<>())
                        .add(Math.log(counted.get(i).score() / bare.get(i).score()));
                System.err.printf(
                        "%s: %.4g bare, %.4g counted%n",
                        name, bare.get(i).score(), counted.get(i).score());
            }
        }
        Figures.printHeader("Workload", "Pairs", "Bare, us", "Shift", "90 % interval");
        logRatios.forEach((name, ratios) -> {
            double[] percent = Arrays.stream(Figures.interval(ratios))
                    .map(log -> 100 * Math.expm1(log))
                    .toArray();
            Figures.printRow(
                    name,
                    rounds,
                    "%.4g".formatted(Figures.interval(bareScores.get(name))[0]),
                    "%+.2f %%".formatted(percent[0]),
                    "%+.2f to %+.2f %%".formatted(percent[1], percent[2]));
        });
        double[] added = Figures.interval(addedSeconds);
        System.out.printf(
                "%nWall time added to a run of %d forks: %.2f s (%.2f to %.2f)%n%n",
                logRatios.size(), added[0], added[1], added[2]);
    }
}
