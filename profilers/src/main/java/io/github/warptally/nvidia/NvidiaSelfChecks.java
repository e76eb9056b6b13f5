package io.github.warptally.nvidia;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.SamplerIndex;
import io.github.warptally.nvidia.range.RangeProfiling;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Plan;
import io.github.warptally.nvidia.sampling.Planner;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.selfcheck.PassesCheck;
import io.github.warptally.selfcheck.SamplingCheck;
import io.github.warptally.selfcheck.SelfCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
            var checks = new ArrayList<>(ofSampling(survey, selection, _ -> true));
            List<Gpu> gpus = checks.stream().map(SelfCheck::gpu).distinct().toList();
            gpus.forEach(gpu -> checks.add(ofRanges(survey.cupti().toString(), gpu, Metric.COUNTED)));
            return checks;
        }
    }

    private NvidiaSelfChecks() {}

    /** Whether a run must have the self-check's word for the counters that are sampled on this GPU. */
    public static boolean needsOne(Gpu gpu) {
        return !SelfCheck.isTried(gpu.chip()) || SamplerIndex.isInDoubt(gpu.index());
    }

    /** For each chip, on the first of its GPUs that is wanted. It reads the very counters that the survey planned. */
    public static List<SelfCheck> ofSampling(Survey survey, Selection selection, Predicate<Gpu> wanted) {
        Set<String> chips = new HashSet<>();
        return survey.devices().stream()
                .filter(Survey.Countable.class::isInstance)
                .map(Survey.Countable.class::cast)
                .filter(device ->
                        wanted.test(device.gpu()) && chips.add(device.gpu().chip()))
                .flatMap(device -> ofSampling(survey.cupti(), device, selection))
                .toList();
    }

    private static Stream<SelfCheck> ofSampling(Path cupti, Survey.Countable device, Selection selection) {
        int index = device.gpu().index();
        var setup = new NvidiaCounters.Setup(cupti.toString(), List.of(index), selection);
        String counters = SelfCheck.identify(cupti)
                + device.plan().counters()
                + (SamplerIndex.isInDoubt(index) ? index + " of " + System.getenv("CUDA_VISIBLE_DEVICES") : "");
        Stream<SelfCheck> further = SelfCheck.answerable(selection.metrics()).metrics().stream()
                .filter(metric -> metric.denominator() != Quantity.OPERATIONS
                        && device.plan().gaps().get(metric.numerator()) instanceof Reason.NoRoom)
                .map(metric ->
                        ofSampling(device.gpu(), counters + metric, new FurtherSet(setup, metric), Set.of(metric)));
        return Stream.concat(Stream.of(ofSampling(device.gpu(), counters, setup, Metric.SAMPLED)), further);
    }

    private static SelfCheck ofSampling(Gpu gpu, String counters, ExternalCounters.Setup setup, Set<Metric> metrics) {
        return new SelfCheck(
                "sampled",
                gpu,
                counters,
                new SamplingCheck(setup, SelfCheck.answerable(metrics), new PtxKernel.On(gpu.index())),
                Map.of());
    }

    /** Samples the set of counters from which a run takes a share that its usual set has no room for. */
    private record FurtherSet(NvidiaCounters.Setup usual, Metric metric) implements ExternalCounters.Setup {
        @Override
        public ExternalCounters open() {
            var counters = (NvidiaCounters) usual.open();
            List<Plan> sets = Planner.further(
                    ((Survey.Countable) counters.survey().devices().getFirst()).plan());
            IntStream.range(0, sets.size())
                    .filter(set -> sets.get(set).gives(metric))
                    .findFirst()
                    .ifPresent(set -> counters.schedule(Collections.nCopies(SamplingCheck.MOST_WINDOWS, set + 1)));
            return counters;
        }

        @Override
        public Optional<ExternalCounters.Library> library() {
            return usual.library();
        }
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
