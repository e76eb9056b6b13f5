package io.github.warptally.recorder.options;

import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.relay.protocol.Benchmark;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a profiler does for each fork of a run.
 *
 * @param selection what each iteration is to have
 * @param timed what counts that, or else {@code whyUntimed} says why nothing does
 * @param needsWorkers whether those counters must know the workers' threads
 * @param sources lines that say where the counts come from
 * @param disproved what failed the self-check on this machine's chip
 */
public record CountingPlan(
        Selection selection,
        MachineTrials.@Nullable Source timed,
        Reason whyUntimed,
        boolean needsWorkers,
        List<String> sources,
        Map<Quantity, Reason> disproved,
        FollowUp followUp,
        DiagnosisEffort effort) {
    /** What follows a timed fork in a JVM of its own, if anything does. */
    public interface FollowUp {
        FollowUp NONE = (_, _, _) -> Optional.empty();

        Optional<UntimedProfiling> after(Benchmark benchmark, Findings fork, List<Gpu> gpus);

        static FollowUp always(UntimedProfiling profiling) {
            return (_, _, _) -> Optional.of(profiling);
        }
    }

    static CountingPlan timed(
            Selection selection, MachineTrials.Source source, boolean needsWorkers, FollowUp followUp) {
        return new CountingPlan(
                selection,
                source,
                Obstacle.LOOP_NOT_FOUND,
                needsWorkers,
                List.of(),
                Map.of(),
                followUp,
                DiagnosisEffort.NONE);
    }

    static CountingPlan untimed(List<String> sources, FollowUp followUp) {
        return new CountingPlan(
                Selection.NOTHING,
                null,
                Obstacle.NO_OPERATION,
                false,
                sources,
                Map.of(),
                followUp,
                DiagnosisEffort.NONE);
    }

    static CountingPlan withheld(Selection selection, Reason reason) {
        return new CountingPlan(
                selection, null, reason, false, List.of(), Map.of(), FollowUp.NONE, DiagnosisEffort.NONE);
    }

    CountingPlan vetted(List<String> allSources, Map<Quantity, Reason> failed, FollowUp checked) {
        return new CountingPlan(selection, timed, whyUntimed, needsWorkers, allSources, failed, checked, effort);
    }

    CountingPlan diagnosing(DiagnosisEffort wanted) {
        return new CountingPlan(selection, timed, whyUntimed, needsWorkers, sources, disproved, followUp, wanted);
    }
}
