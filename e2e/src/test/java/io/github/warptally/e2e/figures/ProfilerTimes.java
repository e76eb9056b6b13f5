package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;

/** The wall time of a short JMH run under each GPU profiler. */
final class ProfilerTimes {
    private static final List<String> PROFILERS =
            List.of("gpu-counters", "gpu-counters:metrics=all", "gpu-kernels", "gpu-hotspots");
    private static final String SMALL = "Limits -p design=TICKETS";
    private static final String LARGE = "Workload -p kernel=histogram -p launches=2000";
    private static final String MANY_KERNELS = "Deep.twoHundred";

    private ProfilerTimes() {}

    static void measure() {
        measure(List.of(SMALL, LARGE));
    }

    static void besideNsight() {
        measure(List.of(MANY_KERNELS));
        List<String> metrics = Stream.concat(Accuracy.theirs().stream(), Depth.theirs().stream())
                .toList();
        System.out.printf(
                "%nNsight Compute, one operation: %.1f s%n",
                Accuracy.nsight(MANY_KERNELS + " -i 1", metrics, new HashMap<>())
                        .seconds());
    }

    private static void measure(List<String> benchmarks) {
        Figures.printHeader(Stream.concat(Stream.of("Benchmark, s", "Bare"), PROFILERS.stream())
                .toArray(String[]::new));
        // The first run on a machine loads the libraries from its disk.
        Figures.JMH.run("Known.plain -prof gpu-counters:diagnose=false;metrics=shared.conflicts");
        for (String benchmark : benchmarks) {
            List<String> cells = new ArrayList<>(List.of(benchmark, seconds(benchmark)));
            PROFILERS.forEach(profiler -> cells.add(seconds(benchmark + " -prof " + profiler)));
            Figures.printRow(cells.toArray());
        }
    }

    private static String seconds(String arguments) {
        Outcome run = Figures.JMH.run(arguments);
        System.err.printf("%s: %.1f s%n", arguments, run.seconds());
        // A run that gave up would be quick.
        run.console()
                .lines()
                .filter(line -> line.matches("# (Withheld|No kernel|.*failed|.*crashed).*|.*:gpu.(flops|launches) .*"))
                .forEach(System.err::println);
        return "%.1f".formatted(run.seconds());
    }
}
