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
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Plans every chip with one real CUPTI, checks the plans, and prints the docs' table. A JVM can load only one CUPTI. */
final class ChipTable {
    private static final Set<Metric> ALL = Metric.SAMPLED;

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
        for (String chip : ChipModel.chips()) {
            if (chip.matches("(TU|GA|AD|GH|GB).*")) {
                chipsByRow.computeIfAbsent(row(chip), _ -> new ArrayList<>()).add(chip);
            }
        }
        System.out.println("## CUPTI " + cupti.version() + "\n");
        System.out.println("| Chips | Of " + ALL.size()
                + " in one pass | Only with fewer `metrics=` | Not sampled | Guards |\n|---|---|---|---|---|");
        chipsByRow.forEach((row, chips) -> System.out.println("| " + String.join(" ", chips) + " | " + row + " |"));
    }

    private static String row(String chip) {
        Plan plan = Planner.plan(chip, ALL);
        assertOnePass(plan);
        assertFurtherPasses(chip);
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
        String guards = Signal.GUARDS.stream()
                .filter(plan.counters()::containsKey)
                .map(guard -> guard.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
        return String.join(
                " | ", String.valueOf(ALL.size() - alone.size() - absent.size()), names(alone), names(absent), guards);
    }

    /** The H100 has every metric of the further passes, and each of PAPI's sets fits one pass on any chip that has its counters. */
    private static void assertFurtherPasses(String chip) {
        for (List<Event> set : new Nvidia(List.of()).passes()) {
            try (var arena = Arena.ofConfined();
                    var model = ChipModel.forRanges(chip)) {
                model.configure(set.stream().map(event -> event.name() + ".sum").toList(), arena)
                        .ifPresent(configuration -> assertThat(configuration.passes())
                                .as("%s on %s", set, chip)
                                .isOne());
            }
        }
        if (chip.equals("GH100")) {
            var ranges = new RangePlan(chip, new Selection(Metric.COUNTED, List.of()));
            assertThat(Metric.COUNTED)
                    .filteredOn(metric -> !Metric.SAMPLED.contains(metric))
                    .allMatch(metric -> ranges.placeOf(metric).isPresent());
            assertThat(ranges.batches()).filteredOn(batch -> batch.passes() > 1).hasSize(1);
        }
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
