package io.github.warptally.selfcheck;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Counting in passes, less what failed the self-check. */
public record CheckedProfiling(UntimedProfiling profiling, Verdict verdict) implements UntimedProfiling {
    @Override
    public Selection selection() {
        return profiling.selection();
    }

    @Override
    public Map<String, String> environment() {
        return profiling.environment();
    }

    @Override
    public Duration passLength() {
        return profiling.passLength();
    }

    @Override
    public Passes open() {
        return new CheckedPasses(profiling.open(), verdict);
    }

    private record CheckedPasses(Passes passes, Verdict verdict) implements Passes {
        @Override
        public int count() {
            return passes.count();
        }

        @Override
        public void select(int pass) {
            passes.select(pass);
        }

        @Override
        public void noteWorker() {
            passes.noteWorker();
        }

        @Override
        public void start() {
            passes.start();
        }

        @Override
        public Tally stop() {
            return passes.stop();
        }

        @Override
        public UntimedResults results(List<Tally> tallies) {
            tallies.forEach(tally -> verdict.disproved().forEach(tally::withhold));
            return passes.results(tallies).withSource(verdict.line());
        }
    }
}
