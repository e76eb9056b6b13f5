package io.github.warptally.nvidia;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Offer;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.cupti.CuptiChoice;
import io.github.warptally.nvidia.cupti.DeviceSupport;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Nvml;
import io.github.warptally.nvidia.driver.Version;
import io.github.warptally.nvidia.range.RangePlan;
import io.github.warptally.nvidia.range.RangeProfiling;
import io.github.warptally.nvidia.sampling.Plan;
import io.github.warptally.nvidia.sampling.Planner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What can be counted on a chip, or else on this machine's first GPU. It loads CUPTI for good, so it runs in a JVM of its own.
 *
 * @param words in lower case. CUPTI's own counters are thousands, so they are listed only for a search.
 */
public record ChipOffers(
        @Nullable String cuptiPlace, @Nullable String chip, List<String> words)
        implements ChildJvm.Task<ArrayList<Offer>> {
    public static final String OPTION = "gpu-counters:metrics";

    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Offer> answer() {
        String name = chip == null ? chipOfThisMachine() : loadForChip(chip.toUpperCase(Locale.ROOT));
        Plan together = Planner.plan(name, Metric.SAMPLED);
        var offers = new ArrayList<Offer>();
        for (Metric metric : Metric.SAMPLED) {
            Plan plan = together.gives(metric) ? together : Planner.plan(name, Set.of(metric));
            offers.add(Offer.of(metric, OPTION, plan.gives(metric) ? "" : new Reason.NotSampled(name).sentence()));
        }
        for (Metric metric : Metric.COUNTED) {
            if (RangeProfiling.gives(metric) && (!Metric.SAMPLED.contains(metric) || !together.gives(metric))) {
                boolean counted = new RangePlan(name, new Selection(Set.of(metric), List.of()))
                        .placeOf(metric)
                        .isPresent();
                offers.removeIf(offer -> counted && offer.name().equals(metric.label()));
                if (counted || !Metric.SAMPLED.contains(metric)) {
                    offers.add(Offer.of(metric, OPTION, counted ? "" : new Reason.NoCounter(name).sentence()));
                }
            }
        }
        if (!words.isEmpty()) {
            try (var model = ChipModel.forRanges(name)) {
                model.counters().forEach(counter -> offers.add(model.describe(counter, OPTION)));
            }
        }
        offers.removeIf(offer -> !offer.matches(words));
        return offers;
    }

    private List<Path> files() {
        return CuptiChoice.files(cuptiPlace == null ? null : Path.of(cuptiPlace));
    }

    private String chipOfThisMachine() {
        Driver.start();
        CuptiChoice.load(CuptiChoice.identify(files()));
        return DeviceSupport.requireSupported(0, new Nvml(0));
    }

    private String loadForChip(String wanted) {
        Cupti.load(CuptiChoice.identify(files()).stream()
                .max(Comparator.comparing(CuptiChoice::version))
                .filter(newest -> newest.version().compareTo(Version.OLDEST_CUPTI) >= 0)
                .orElseThrow(
                        () -> new CounterException("Listing a chip needs CUPTI " + Version.OLDEST_CUPTI + " or later."))
                .file());
        List<String> chips = ChipModel.chips();
        if (!chips.contains(wanted)) {
            throw new CounterException(
                    "This CUPTI knows no chip " + wanted + ". It knows " + String.join(", ", chips) + ".");
        }
        return wanted;
    }
}
