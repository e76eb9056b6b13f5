package io.github.warptally.untimed;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.cpu.CpuPlan;
import io.github.warptally.cpu.WorkerCounters;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.relay.rerun.Rerun;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the processor's events on the workers' own threads, for what cannot be read from outside. */
public record WorkersRun(Selection selection, @Nullable String papi, Rerun rerun)
        implements ChildJvm.Task<WorkersRun.Counts> {
    public record Counts(List<Tally> iterations, String source) implements Serializable {}

    @Override
    public Counts answer() {
        CpuPlan plan = CpuPlan.of(selection, papi);
        var counters = new WorkerCounters(plan);
        return new Counts(
                MeasuredTallies.of(rerun, (benchmark, iteration, measured) -> {
                    counters.select(measured.orElse(0));
                    return WorkerWindow.prepare(counters::stopwatch, benchmark, iteration)::finish;
                }),
                plan.source());
    }
}
