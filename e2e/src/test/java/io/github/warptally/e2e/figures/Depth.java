package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The metrics of the further passes against Nsight Compute's. */
final class Depth {

    private static final String L2_HIT_RATE = "lts__t_sector_hit_rate.pct";
    private static final String L2_HITS = "lts__t_sectors_lookup_hit.sum";
    private static final String L2_SECTORS = "lts__t_sectors.sum";
    private static final String CONFLICTS = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum";
    private static final String OPS = "smsp__sass_thread_inst_executed_op_%s_pred_on.sum";
    private static final String SECTORS = "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_%s.ratio";

    /** For each of ours, Nsight Compute's metrics with their weights. */
    private static final Map<String, Map<String, Double>> FORMULAS = new LinkedHashMap<>();

    static {
        FORMULAS.put("gpu.l2.hit.rate", Map.of(L2_HIT_RATE, 1.0));
        FORMULAS.put("gpu.shared.conflicts", Map.of(CONFLICTS, 1.0));
        FORMULAS.put("gpu.load.sectors", Map.of(SECTORS.formatted("ld"), 1.0));
        FORMULAS.put("gpu.store.sectors", Map.of(SECTORS.formatted("st"), 1.0));
        FORMULAS.put(
                "gpu.local.bytes",
                Map.of(
                        "l1tex__t_bytes_pipe_lsu_mem_local_op_ld.sum",
                        1.0,
                        "l1tex__t_bytes_pipe_lsu_mem_local_op_st.sum",
                        1.0));
        FORMULAS.put("gpu.branch.divergence", Map.of("smsp__sass_average_branch_targets_threads_uniform.pct", -1.0));
        FORMULAS.put("gpu.flops.fp16", flops("h", 2));
        FORMULAS.put("gpu.flops.fp32", flops("f", 1));
        FORMULAS.put("gpu.flops.fp64", flops("d", 1));
        // No kernel here gives the tensor cores anything but halves.
        FORMULAS.put("gpu.tensor.ops", Map.of("sm__ops_path_tensor_op_hmma_src_fp16_dst_fp32.sum", 1.0));

        String[] stalls =
                ("memory long_scoreboard shared short_scoreboard memory.queue lg_throttle shared.queue mio_throttle barrier barrier"
                                + " math math_pipe_throttle dependency wait branch branch_resolving fetch no_instruction scheduler not_selected")
                        .split(" ", -1);
        for (int i = 0; i < stalls.length; i += 2) {
            FORMULAS.put(
                    "gpu.stall." + stalls[i],
                    Map.of("smsp__warp_issue_stalled_" + stalls[i + 1] + "_per_warp_active.pct", 1.0));
        }
    }

    private Depth() {}

    private static Map<String, Double> flops(String precision, double lanes) {
        return Map.of(
                OPS.formatted(precision + "add"),
                lanes,
                OPS.formatted(precision + "mul"),
                lanes,
                OPS.formatted(precision + "fma"),
                2 * lanes);
    }

    static List<String> theirs() {
        return FORMULAS.values().stream()
                .flatMap(formula -> formula.keySet().stream())
                .toList();
    }

    static void accuracy(String benchmarks) {
        Map<String, Map<String, DescriptiveStatistics>> reference = new HashMap<>();
        Accuracy.nsight(
                benchmarks + " -i 2",
                theirs().stream().filter(name -> !name.equals(CONFLICTS)).toList(),
                reference);
        // A replay finds the cache cooled, and the hit rate takes two passes. So its two counters get a run each.
        Accuracy.nsight(benchmarks + " -i 6", List.of(L2_HITS, CONFLICTS), reference);
        Accuracy.nsight(benchmarks + " -i 6", List.of(L2_SECTORS), reference);
        Figures.printHeader(
                Stream.concat(Stream.of("Kernel"), FORMULAS.keySet().stream().map(name -> name.substring(4)))
                        .toArray(String[]::new));
        for (Row row : Figures.JMH
                .run(benchmarks + " -i 1 -r 100ms -w 50ms -prof gpu-counters:diagnose=false;metrics=all")
                .rows()) {
            String kernel = Accuracy.kernel(row);
            List<String> cells = new ArrayList<>(List.of(kernel));
            FORMULAS.forEach((ours, formula) -> {
                double expected = formula.containsKey(L2_HIT_RATE)
                        ? 100
                                * reference.get(kernel).get(L2_HITS).getPercentile(50)
                                / reference.get(kernel).get(L2_SECTORS).getPercentile(50)
                        : (ours.endsWith("divergence") ? 100 : 0)
                                + formula.entrySet().stream()
                                        .mapToDouble(term -> term.getValue()
                                                * reference
                                                        .get(kernel)
                                                        .get(term.getKey())
                                                        .getPercentile(50))
                                        .sum();
                cells.add(
                        !row.metrics().contains(ours)
                                ? ""
                                : row.mean(ours) == 0 && expected == 0
                                        ? "0"
                                        : Accuracy.difference(row, ours, expected));
            });
            Figures.printRow(cells.toArray());
            DescriptiveStatistics conflicts = reference.get(kernel).get(CONFLICTS);
            DescriptiveStatistics hits = reference.get(kernel).get(L2_HIT_RATE);
            System.err.printf(
                    "%s: %.0f FLOPs, %.0f conflicts (Nsight Compute: %.0f to %.0f), L2 hit rate %.1f (replayed: %.1f to %.1f)%n",
                    kernel,
                    row.mean("gpu.flops"),
                    row.mean("gpu.shared.conflicts"),
                    conflicts.getMin(),
                    conflicts.getMax(),
                    row.mean("gpu.l2.hit.rate"),
                    hits.getMin(),
                    hits.getMax());
        }
    }

    /**
     * The two metrics that depend on the launch before. Nsight Compute sees each launch alone, so here it gets a graph of
     * fifty, or we get a single launch.
     */
    static void alike() {
        Figures.printHeader("Kernel", "Metric", "Ours", "Nsight Compute");
        for (String kernel : List.of("special", "halves")) {
            String benchmark = "Workload -p launches=50 -p kernel=" + kernel;
            printBoth(kernel, "gpu.l2.hit.rate", benchmark, L2_HIT_RATE, benchmark + " -i 3");
        }
        String product = "Lesson4 -p variant=tiled";
        printBoth("product_tiled", "gpu.shared.conflicts", product + " -bm ss -f 3", CONFLICTS, product + " -i 20");
    }

    private static void printBoth(String kernel, String ours, String benchmark, String theirs, String underNsight) {
        Map<String, Map<String, DescriptiveStatistics>> reference = new HashMap<>();
        Accuracy.nsight(underNsight, List.of(theirs), reference);
        DescriptiveStatistics values = reference.values().iterator().next().get(theirs);
        Figures.printRow(
                kernel,
                ours,
                Figures.JMH
                        .run(benchmark + " -prof gpu-counters:diagnose=false;metrics=" + ours)
                        .row()
                        .values(ours),
                "%.1f (%.1f to %.1f)".formatted(values.getPercentile(50), values.getMin(), values.getMax()));
    }
}
