package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.Nvidia;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.cupti.CuptiChoice;
import io.github.warptally.nvidia.driver.Version;
import io.github.warptally.nvidia.range.RangePlan;
import io.github.warptally.nvidia.range.RangeProfiling;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans every chip with one real CUPTI, checks the plans, and prints the docs' table. A JVM can load only one CUPTI. */
final class ChipTable {
    private static final Set<Metric> ALL = Metric.SAMPLED;

    /** Metrics that these chips cannot give. The counter is absent there, or cannot be sampled in one pass. */
    private record Gap(String chips, String counter, Set<Metric> metrics) {}

    private static final List<Gap> GAPS = List.of(
            new Gap(
                    "G..[02][BC]",
                    "dram__bytes_read",
                    Set.of(Metric.DRAM_READ, Metric.DRAM_WRITE, Metric.DRAM_BANDWIDTH, Metric.DRAM_UTILIZATION)),
            new Gap("G..[02][BC]", "pcie__read_bytes", Set.of(Metric.PCIE_IN, Metric.PCIE_OUT)),
            new Gap("TU10.", "sm__pipe_tensor_cycles_active", Set.of(Metric.TENSOR_UTILIZATION)),
            new Gap("TU11.", "sm__ops_path_tensor_src_fp16_dst_fp16", Set.of(Metric.TENSOR_OPERATIONS)),
            new Gap("TU.*", "dram__bytes", Set.of(Metric.DRAM_UTILIZATION)));

    /** These CUPTIs sample no DRAM counter on any chip. */
    private static final Gap BEFORE_12_9 =
            new Gap(".*", "dram__bytes", Set.of(Metric.DRAM_BANDWIDTH, Metric.DRAM_UTILIZATION));

    private ChipTable() {}

    public static void main(String[] args) {
        CuptiChoice cupti =
                CuptiChoice.identify(CuptiChoice.files(Path.of(args[0]))).getFirst();
        if (cupti.version().compareTo(Version.OLDEST_CUPTI) < 0) {
            System.out.println(cupti.mismatch(cupti.version()).getMessage());
            return;
        }
        Cupti.load(cupti.file());
        Map<String, List<String>> chipsByRow = new LinkedHashMap<>();

        List<Gap> gaps = cupti.version().toString().matches("12\\.[68]")
                ? Stream.concat(GAPS.stream(), Stream.of(BEFORE_12_9)).toList()
                : GAPS;
        // Chips of one family differ only in size.
        Map<List<List<String>>, String> rows = new HashMap<>();
        for (String chip : ChipModel.chips()) {
            if (chip.matches("(TU|GA|AD|GH|GB).*")) {
                chipsByRow
                        .computeIfAbsent(
                                rows.computeIfAbsent(countersOf(chip), _ -> row(chip, gaps)), _ -> new ArrayList<>())
                        .add(chip);
            }
        }
        System.out.println("### CUPTI " + cupti.version() + "\n");
        System.out.println(
                "| Chips | Of " + ALL.size()
                        + " in one pass | Sampled with fewer `metrics=` | Only in further passes | Not counted (for lack of) | Guards |\n|---|---|---|---|---|---|");
        chipsByRow.forEach((row, chips) -> System.out.println("| " + String.join(" ", chips) + " | " + row + " |"));
    }

    private static List<List<String>> countersOf(String chip) {
        try (var sampling = new ChipModel(chip);
                var ranges = ChipModel.forRanges(chip)) {
            return List.of(sampling.counters(), ranges.counters());
        }
    }

    private static String row(String chip, List<Gap> gaps) {
        Plan plan = Planner.plan(chip, ALL);
        assertOnePass(plan);
        var ranges = new RangePlan(chip, new Selection(Metric.COUNTED, List.of()));
        assertFurtherPasses(chip, ranges);
        List<Metric> alone = new ArrayList<>();
        List<Metric> absent = new ArrayList<>();
        for (Metric metric : ALL) {
            if (!plan.gives(metric)) {
                Plan single = Planner.plan(chip, Set.of(metric));
                assertOnePass(single);
                (single.gives(metric) ? alone : absent).add(metric);
                assertThat(plan.gaps()
                                .getOrDefault(metric.numerator(), plan.gaps().get(metric.denominator())))
                        .as("%s on %s", metric, chip)
                        .isEqualTo(single.gives(metric) ? new Reason.NoRoom(chip) : new Reason.NotSampled(chip));
            }
        }
        List<Metric> further = new ArrayList<>();
        Map<String, List<Metric>> lacking = new LinkedHashMap<>();
        for (Metric metric : Metric.COUNTED) {
            boolean inRanges = ranges.placeOf(metric).isPresent();
            if (inRanges && absent.contains(metric)) {
                further.add(metric);
            } else if (!inRanges && (absent.contains(metric) || RangeProfiling.gives(metric))) {
                lacking.computeIfAbsent(lackingCounter(chip, metric, gaps), _ -> new ArrayList<>())
                        .add(metric);
            }
        }
        String guards = Signal.GUARDS.stream()
                .filter(plan.counters()::containsKey)
                .map(guard -> guard.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
        return String.join(
                " | ",
                String.valueOf(ALL.size() - alone.size() - absent.size()),
                names(alone),
                names(further),
                lacking.entrySet().stream()
                        .map(gap -> names(gap.getValue()) + " (" + gap.getKey() + ")")
                        .collect(Collectors.joining(", ")),
                guards);
    }

    /** Fails unless the gap is listed, and CUPTI does refuse its counter. */
    private static String lackingCounter(String chip, Metric metric, List<Gap> gaps) {
        String counter = gaps.stream()
                .filter(gap -> chip.matches(gap.chips()) && gap.metrics().contains(metric))
                .findFirst()
                .orElseThrow(() -> new AssertionError(chip + " lacks " + metric.label() + ", and no gap says why."))
                .counter();
        List<String> columns =
                new ArrayList<>(Planner.plan(chip, Set.of(Metric.TIME)).columns());
        columns.addAll(List.of(counter + ".sum", counter + ".sum.peak_sustained_elapsed"));
        try (var arena = Arena.ofConfined();
                var model = RangeProfiling.gives(metric) ? ChipModel.forRanges(chip) : new ChipModel(chip)) {
            assertThat(
                            RangeProfiling.gives(metric)
                                    ? model.counters().contains(counter)
                                    : model.schedule(columns, arena).isPresent())
                    .as("%s on %s", counter, chip)
                    .isFalse();
        }
        return counter;
    }

    /** Each of PAPI's sets fits one pass on any chip that has its counters, and FLOPs miss no instruction that the chip counts. */
    private static void assertFurtherPasses(String chip, RangePlan ranges) {
        for (List<Event> set : new Nvidia(List.of()).passes()) {
            try (var arena = Arena.ofConfined();
                    var model = ChipModel.forRanges(chip)) {
                model.configure(set.stream().map(event -> event.name() + ".sum").toList(), arena)
                        .ifPresent(configuration -> assertThat(configuration.passes())
                                .as("%s on %s", set, chip)
                                .isOne());
            }
        }
        assertThat(ranges.batches()).filteredOn(batch -> batch.passes() > 1).hasSize(1);
        assertThat(ranges.eventsOf(Metric.FP32_FLOPS))
                .map(Event::name)
                .as(chip)
                .containsExactlyInAnyOrderElementsOf(countersOf(chip).getLast().stream()
                        .filter(name -> name.matches("smsp__sass_thread_inst_executed_op_f(add|mul|fma)\\w*_pred_on"))
                        .map(name -> name + ".sum")
                        .toList());
    }

    private static void assertOnePass(Plan plan) {
        try (var arena = Arena.ofConfined();
                var model = new ChipModel(plan.chip())) {
            assertThat(model.schedule(plan.columns(), arena)).as("%s", plan).isPresent();
        }
    }

    private static String names(List<Metric> metrics) {
        return metrics.stream()
                .map(metric -> "`" + metric.label().replace("gpu.", "") + "`")
                .collect(Collectors.joining(" "));
    }
}
