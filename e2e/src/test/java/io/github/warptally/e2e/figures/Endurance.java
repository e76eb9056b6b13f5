package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Row;
import java.io.IOException;
import java.util.List;

/** A fork's memory over many iterations, and the counts and the energy of a long one. */
final class Endurance {
    /** A heap that is resident from the start, so that its growth is not taken for the profiler's. */
    private static final Jmh FIXED_HEAP = Figures.JMH.with("JAVA_TOOL_OPTIONS", "-Xms64m -Xmx64m -XX:+AlwaysPreTouch");

    private static final String WORKLOAD = "Workload -p kernel=fp64 ";

    private Endurance() {}

    static void forkMemory() {
        String arguments = WORKLOAD + "-i 201 -r 10ms" + Footprint.OPTION;
        List<Double> bare = FIXED_HEAP.run(arguments).row().values("resident");
        List<Double> counted = FIXED_HEAP.count(arguments).row().values("resident");
        Figures.printHeader("Iterations", "Added to the fork, MB");
        for (int iterations : List.of(10, 100, 200)) {
            Figures.printRow(iterations, "%.1f".formatted(counted.get(iterations - 1) - bare.get(iterations - 1)));
        }
    }

    static void measure() throws IOException {
        Process meter = new ProcessBuilder(
                        "nvidia-smi", "--query-gpu=power.draw", "--format=csv,noheader,nounits", "-lms", "500")
                .start();
        Row minute = Figures.JMH.count(WORKLOAD + "-wi 1 -w 2s -i 1 -r 60s").row();
        meter.toHandle().destroy();
        List<Double> watts = meter.inputReader().lines().map(Double::valueOf).toList();
        // The measured minute is the last of the run, but for the fork's exit.
        double reference = Figures.interval(watts.subList(watts.size() - 118, watts.size() - 4))[0];
        Figures.printHeader("What", "Measured");
        Figures.printRow("Dispatches for each operation", minute.mean("gpu.dispatches"));
        Figures.printRow(
                "gpu.energy over the score, and NVML's power",
                "%.1f W and %.1f W".formatted(1000 * minute.mean("gpu.energy") / minute.score(), reference));
    }
}
