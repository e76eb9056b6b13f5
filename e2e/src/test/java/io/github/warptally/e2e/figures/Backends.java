package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import java.util.List;
import java.util.stream.Stream;

/** The counts of PAPI's cuda component against those of sampling. */
final class Backends {
    private static final List<String> METRICS = List.of(
            "gpu.warps",
            "gpu.blocks",
            "gpu.instructions",
            "gpu.dram.read",
            "gpu.dram.write",
            "gpu.l2.bytes",
            "gpu.l1.hit.rate");

    private Backends() {}

    static void measure(String papi) {
        String arguments = "Saxpy Workload -p kernel=stencil,gather -p variant=scalar -w 100ms -i 1 -r 200ms";
        Outcome sampled = Figures.JMH.count(arguments);
        Outcome counted = Figures.JMH.run(arguments + " -prof gpu-counters:backend=papi;papi=" + papi);
        Figures.printHeader(Stream.concat(Stream.of("Kernel"), METRICS.stream()).toArray(String[]::new));
        for (int i = 0; i < sampled.rows().size(); i++) {
            Row ours = sampled.rows().get(i);
            Row theirs = counted.rows().get(i);
            Figures.printRow(Stream.concat(
                            Stream.of(ours.method() + " " + ours.param("kernel")),
                            METRICS.stream().map(metric -> Accuracy.difference(theirs, metric, ours.mean(metric))))
                    .toArray());
        }
        System.out.printf(
                "%n%.1f s with backend=cupti, %.1f s with backend=papi%n", sampled.seconds(), counted.seconds());
    }
}
