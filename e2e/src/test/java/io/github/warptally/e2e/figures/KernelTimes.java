package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The traced time of a kernel against the median of Nsight Compute's. Three of them have about 262,144 small blocks. */
final class KernelTimes {
    private static final String OURS = "gpu.kernel.time";
    private static final String THEIRS = "gpu__time_duration.sum";

    private KernelTimes() {}

    static void measure() {
        Figures.printHeader("Kernel", "warptally, us", "Nsight Compute, us", "Difference, %");
        for (String benchmarks : List.of(
                "Lesson1 Limits Workload -p variant=scalar -p design=FIVE_POINTS -p kernel=stencil,histogram",
                "Lesson3 -p variant=sequential")) {
            Map<String, Map<String, DescriptiveStatistics>> reference = new HashMap<>();
            Accuracy.nsight(benchmarks + " -i 10", List.of(THEIRS), reference);
            for (Row row : Figures.JMH
                    .run(benchmarks + " -i 1 -r 50ms -prof gpu-kernels")
                    .rows()) {
                String kernel = Accuracy.kernel(row);
                double micros = reference.get(kernel).get(THEIRS).getPercentile(50) / 1e3;
                Figures.printRow(
                        kernel,
                        "%.1f".formatted(row.mean(OURS)),
                        "%.1f".formatted(micros),
                        Accuracy.difference(row, OURS, micros));
            }
        }
    }
}
