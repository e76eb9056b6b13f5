package io.github.warptally.recorder.options;

import io.github.warptally.amd.Amd;
import io.github.warptally.amd.AmdSelfCheck;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.nvidia.NvidiaSelfChecks;
import io.github.warptally.nvidia.range.RangeProfiling;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.papi.PapiGpuProfiling;
import io.github.warptally.selfcheck.CheckedProfiling;
import io.github.warptally.selfcheck.SelfCheck;
import io.github.warptally.selfcheck.Verdict;
import io.github.warptally.selfcheck.VerdictStore;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Has a plan withhold what fails the self-check, on a chip that nobody has run. */
public final class UntriedChips {
    private final MachineTrials machine;
    /** Also the inconclusive ones, so that no fork repeats a check. */
    private final Map<SelfCheck, Verdict> verdicts = new HashMap<>();

    private UntriedChips(MachineTrials machine) {
        this.machine = machine;
    }

    public static CountingPlan vet(CountingPlan plan, MachineTrials machine) {
        var chips = new UntriedChips(machine);
        Map<Quantity, Reason> disproved = new EnumMap<>(Quantity.class);
        List<String> sources = new ArrayList<>(plan.sources());
        MachineTrials.Source source = plan.timed();
        if (source != null && source.setup() instanceof NvidiaCounters.Setup setup) {
            Map<String, Verdict> byChip = new TreeMap<>();
            NvidiaSelfChecks.ofSampling(machine.survey(source), setup.selection(), NvidiaSelfChecks::needsOne)
                    .forEach(check -> byChip.merge(check.gpu().chip(), chips.verdict(check), Verdict::and));
            for (Verdict verdict : byChip.values()) {
                disproved.putAll(verdict.disproved());
                sources.add(verdict.line());
            }
        }
        return plan.vetted(
                sources,
                disproved,
                (benchmark, fork, gpus) ->
                        plan.followUp().after(benchmark, fork, gpus).map(profiling -> chips.checked(profiling, gpus)));
    }

    private UntimedProfiling checked(UntimedProfiling profiling, List<Gpu> gpus) {
        if (SelfCheck.answerable(profiling.selection().metrics()).metrics().isEmpty()) {
            return profiling;
        }
        Optional<SelfCheck> check = switch (profiling) {
            case RangeProfiling ranges ->
                gpus.stream()
                        .findFirst()
                        .filter(gpu -> !SelfCheck.isTried(gpu.chip()))
                        .map(gpu -> NvidiaSelfChecks.ofRanges(
                                ranges.cupti(), gpu, ranges.selection().metrics()));
            case PapiGpuProfiling(String papi, Amd amd, var selection) ->
                Optional.of(AmdSelfCheck.of(papi, amd, selection.metrics()));
            default -> Optional.empty();
        };
        return check.<UntimedProfiling>map(one -> new CheckedProfiling(profiling, verdict(one)))
                .orElse(profiling);
    }

    private Verdict verdict(SelfCheck check) {
        return verdicts.computeIfAbsent(
                check,
                one -> VerdictStore.ofThisUser()
                        .verdict(one, _ -> machine.probe(check.task(), check.environment(), SelfCheck.ADVICE)));
    }
}
