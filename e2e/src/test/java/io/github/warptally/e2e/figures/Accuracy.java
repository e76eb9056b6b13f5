package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Every metric against the median of Nsight Compute's, for each benchmark whose operation is one long kernel. */
final class Accuracy {
    private static final String OF_PEAK = ".avg.pct_of_peak_sustained_elapsed";

    private record Pair(String ours, String theirs, double scale) {}

    private static final List<Pair> PAIRS = List.of(
            new Pair("gpu.time", "gpu__time_duration.sum", 1e-3),
            new Pair("gpu.dram.utilization", "dram__throughput" + OF_PEAK, 1),
            new Pair("gpu.l2.bytes", "lts__t_sectors.sum", 32),
            new Pair("gpu.instructions", "smsp__inst_executed.sum", 1),
            new Pair("gpu.warps", "sm__warps_launched.sum", 1),
            new Pair("gpu.blocks", "sm__ctas_launched.sum", 1),
            new Pair("gpu.occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active", 1),
            new Pair("gpu.l1.hit.rate", "l1tex__t_sector_hit_rate.pct", 1),
            new Pair("gpu.fp32.utilization", "sm__inst_executed_pipe_fma" + OF_PEAK, 1),
            new Pair("gpu.fp64.utilization", "sm__pipe_fp64_cycles_active" + OF_PEAK, 1),
            new Pair("gpu.tensor.utilization", "sm__pipe_tensor_cycles_active" + OF_PEAK, 1));

    /** The first pairs depend on what is in the cache. Alone they fit one pass, so no replay disturbs it. */
    private static final int UNREPLAYED = 3;

    private Accuracy() {}

    static List<String> theirs() {
        return PAIRS.stream().map(Pair::theirs).toList();
    }

    static void measure(String benchmarks) {
        Map<String, Map<String, DescriptiveStatistics>> reference = new HashMap<>();
        nsight(
                benchmarks + " -i 10",
                PAIRS.stream().limit(UNREPLAYED).map(Pair::theirs).toList(),
                reference);
        nsight(
                benchmarks + " -i 2",
                PAIRS.stream().skip(UNREPLAYED).map(Pair::theirs).toList(),
                reference);
        Figures.printHeader(Stream.concat(
                        Stream.of("Kernel", "us"),
                        PAIRS.stream().map(pair -> pair.ours().replaceAll("^gpu.|.utilization", "")))
                .toArray(String[]::new));
        for (Row row : Figures.JMH.count(benchmarks + " -i 1 -r 200ms").rows()) {
            String kernel = kernel(row);
            Figures.printRow(Stream.concat(
                            Stream.of(kernel, "%.0f".formatted(row.mean("gpu.time"))),
                            PAIRS.stream()
                                    .map(pair -> difference(
                                            row,
                                            pair.ours(),
                                            pair.scale()
                                                    * reference
                                                            .get(kernel)
                                                            .get(pair.theirs())
                                                            .getPercentile(50))))
                    .toArray());
            if (kernel.startsWith("saxpy") || kernel.startsWith("transpose") || kernel.startsWith("reduction")) {
                System.err.printf(
                        "%s: DRAM read %.0f B, written %.0f B%n",
                        kernel, row.mean("gpu.dram.read"), row.mean("gpu.dram.write"));
            }
        }
    }

    static String kernel(Row row) {
        String named = row.param("kernel") + row.param("design").toLowerCase(Locale.ROOT);
        return named.isEmpty() ? row.method() + "_" + row.param("variant") : named;
    }

    /** In points for a percentage, and otherwise in percent. */
    static String difference(Row row, String metric, double reference) {
        return "%+.2f"
                .formatted(
                        row.unit(metric).equals("%")
                                ? row.mean(metric) - reference
                                : 100 * (row.mean(metric) / reference - 1));
    }

    /** Adds the metrics of every launch, with the clocks and caches left as JMH has them. */
    static Outcome nsight(
            String benchmarks, List<String> metrics, Map<String, Map<String, DescriptiveStatistics>> kernels) {
        Outcome run = Figures.JMH
                .under(
                        "ncu",
                        "--clock-control",
                        "none",
                        "--cache-control",
                        "none",
                        "--graph-profiling",
                        benchmarks.contains("launches=") ? "graph" : "node",
                        "--csv",
                        "--print-units",
                        "base",
                        "--metrics",
                        String.join(",", metrics))
                .run(benchmarks + " -f 0 -bm ss -wi 0");
        assertThat(run.rows()).isNotEmpty();
        List<List<String>> table = run.console()
                .lines()
                .filter(line -> line.startsWith("\""))
                .map(line -> List.of(line.substring(1, line.length() - 1).split("\",\"", -1)))
                .toList();
        List<String> titles = table.getFirst();
        for (List<String> cells : table.subList(1, table.size())) {
            kernels.computeIfAbsent(cells.get(titles.indexOf("Kernel Name")), _ -> new HashMap<>())
                    .computeIfAbsent(cells.get(titles.indexOf("Metric Name")), _ -> new DescriptiveStatistics())
                    .addValue(Double.parseDouble(cells.get(titles.indexOf("Metric Value"))
                            .replace(",", "")
                            .replace("n/a", "NaN")));
        }
        return run;
    }
}
