package io.github.warptally.recorder;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.recorder.options.CountingPlan;
import io.github.warptally.relay.protocol.WindowFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one profiler's counters give for one fork. No fault of theirs reaches the fork. */
final class CountedIterations {
    private final CounterHandle handle;
    private final CountingPlan plan;
    private final Duration edgeLimit;
    private final List<Tally> measured = new ArrayList<>();
    private @Nullable Reason detached;
    private @Nullable Reason unopened;
    private Tally tally = new Tally();

    CountedIterations(CounterHandle handle, CountingPlan plan, ExternalCounters.Fork fork) {
        this.handle = handle;
        this.plan = plan;
        edgeLimit = CounterHandle.USUAL_LIMIT.plus(fork.timed() ? Duration.ZERO : fork.patience());
        detached = attempt(counters -> counters.prepare(fork));
    }

    boolean needsWorkers() {
        return plan.needsWorkers();
    }

    void attach(int process, int mainThread) {
        detached = detached != null ? detached : attempt(counters -> counters.attach(process, mainThread));
    }

    void open(boolean isMeasured, List<Integer> workers) {
        unopened = detached != null ? detached : attempt(counters -> counters.open(isMeasured, workers));
    }

    private @Nullable Reason attempt(CounterHandle.Action action) {
        try {
            handle.run(edgeLimit, action);
            return null;
        } catch (CounterException e) {
            return e.reason();
        }
    }

    void close(long openNanos) {
        try {
            tally = unopened != null
                    ? Tally.withheld(unopened)
                    : handle.call(edgeLimit, counters -> counters.close(openNanos));
        } catch (CounterException e) {
            tally = Tally.withheld(e.reason());
        }
    }

    List<Reading> complete(double operations, WindowFault fault, boolean isMeasured) {
        tally.complete(operations, fault);
        plan.disproved().forEach(tally::withhold);
        if (isMeasured) {
            measured.add(tally);
        }
        return plan.selection().readings(tally);
    }

    List<Tally> measured() {
        return List.copyOf(measured);
    }

    ExternalCounters.Provenance finish() {
        try {
            return handle.call(CounterHandle.USUAL_LIMIT, ExternalCounters::finish);
        } catch (CounterException lost) {
            // The iterations have the cause.
            return ExternalCounters.Provenance.NONE;
        }
    }
}
