package io.github.warptally.nvidia;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.SamplerIndex;
import io.github.warptally.nvidia.range.RangeProfiling;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.selfcheck.PassesCheck;
import io.github.warptally.selfcheck.SamplingCheck;
import io.github.warptally.selfcheck.SelfCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The self-checks of CUPTI's two ways of counting. */
public final class NvidiaSelfChecks {
    /** Lists all that this machine has. It loads CUPTI for good, so it runs in a JVM of its own. */
    public record All(@Nullable String cuptiPlace) implements ChildJvm.Task<ArrayList<SelfCheck>> {
        @Override
        @SuppressWarnings("NonApiType") // It has to be serialisable.
        public ArrayList<SelfCheck> answer() {
            var selection = new Selection(Metric.SAMPLED, List.of());
            Survey survey = new NvidiaCounters.Setup(cuptiPlace, List.of(), selection).answer();
            var checks = new ArrayList<SelfCheck>();
            for (SelfCheck sampling : ofSampling(survey, selection, _ -> true)) {
                checks.add(sampling);
                checks.add(ofRanges(survey.cupti().toString(), sampling.gpu(), Metric.COUNTED));
            }
            return checks;
        }
    }

    private NvidiaSelfChecks() {}

    /** Whether a run must have the self-check's word for the counters that are sampled on this GPU. */
    public static boolean needsOne(Gpu gpu) {
        return !SelfCheck.isTried(gpu.chip()) || SamplerIndex.isInDoubt(gpu.index());
    }

    /** For each chip, one on the first of its GPUs that is wanted. It reads the very counters that the survey planned. */
    public static List<SelfCheck> ofSampling(Survey survey, Selection selection, Predicate<Gpu> wanted) {
        Set<String> chips = new HashSet<>();
        return survey.devices().stream()
                .filter(Survey.Countable.class::isInstance)
                .map(Survey.Countable.class::cast)
                .filter(device ->
                        wanted.test(device.gpu()) && chips.add(device.gpu().chip()))
                .map(device -> ofSampling(survey.cupti(), device, selection))
                .toList();
    }

    private static SelfCheck ofSampling(Path cupti, Survey.Countable device, Selection selection) {
        int index = device.gpu().index();
        return new SelfCheck(
                "sampled",
                device.gpu(),
                SelfCheck.identify(cupti)
                        + device.plan().counters()
                        + (SamplerIndex.isInDoubt(index) ? index + " of " + System.getenv("CUDA_VISIBLE_DEVICES") : ""),
                new SamplingCheck(
                        new NvidiaCounters.Setup(cupti.toString(), List.of(index), selection),
                        SelfCheck.answerable(Metric.SAMPLED),
                        new PtxKernel.On(index)),
                Map.of());
    }

    /** Of those metrics that the range profiler gives. */
    public static SelfCheck ofRanges(String cupti, Gpu gpu, Set<Metric> metrics) {
        Selection selection = SelfCheck.answerable(metrics);
        selection.metrics().removeIf(metric -> !RangeProfiling.gives(metric));
        return new SelfCheck(
                "further passes",
                gpu,
                SelfCheck.identify(Path.of(cupti)) + "ranges of " + selection.metrics(),
                new PassesCheck(
                        new RangeProfiling(cupti, gpu.chip(), List.of(), selection, null, Double.NaN),
                        new PtxKernel.On(gpu.index())),
                Map.of());
    }
}
