package io.github.warptally.selfcheck;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The self-check of counters that are read from outside a fork. The JVM that runs it is its own fork. */
public record SamplingCheck(ExternalCounters.Setup setup, Selection selection, KnownKernel.Loader kernel)
        implements ChildJvm.Task<ArrayList<Check>> {
    public static final int MOST_WINDOWS = 1 + Examination.ROUNDS;

    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Check> answer() {
        return Examination.attempt(() -> of(setup.open()));
    }

    public List<Check> of(ExternalCounters counters) {
        int process = (int) ProcessHandle.current().pid();
        counters.prepare(new ExternalCounters.Fork(false, 0, false, PATIENCE));
        counters.attach(process, process);
        try {
            // An empty window, so that the sampler has started before this process makes a context.
            counters.open(false, List.of());
            counters.close(0);
            return new Examination(kernel.load()).of(work -> {
                counters.open(true, List.of());
                long start = System.nanoTime();
                work.run();
                Tally tally = counters.close(System.nanoTime() - start);
                tally.add(Quantity.OPERATIONS, Examination.LAUNCHES);
                return selection.readings(tally);
            });
        } finally {
            counters.finish();
            counters.release();
        }
    }
}
