package io.github.warptally.selfcheck;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.ArrayList;
import java.util.List;

/** The self-check of counters that are read in passes, inside the JVM that launches. */
public record PassesCheck(UntimedProfiling profiling, KnownKernel.Loader kernel)
        implements ChildJvm.Task<ArrayList<Check>> {
    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Check> answer() {
        return Examination.attempt(() -> of(profiling.open()));
    }

    private List<Check> of(Passes passes) {
        return new Examination(kernel.load()).of(work -> {
            List<Tally> tallies = new ArrayList<>();
            for (int pass = 0; pass < passes.count(); pass++) {
                passes.select(pass);
                passes.noteWorker();
                passes.start();
                work.run();
                passes.noteWorker();
                Tally tally = passes.stop();
                tally.add(Quantity.OPERATIONS, Examination.LAUNCHES);
                tallies.add(tally);
            }
            return passes.results(tallies).readings();
        });
    }
}
