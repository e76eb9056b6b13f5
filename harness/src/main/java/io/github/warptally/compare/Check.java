package io.github.warptally.compare;

import io.github.warptally.result.Series;
import io.github.warptally.stats.Interval;
import io.github.warptally.stats.Student;
import org.jspecify.annotations.Nullable;

/** One judgement that can fail a benchmark: of its time, of a member of its group, or of a gated counter. */
public record Check(
        String name,
        boolean ofTime,
        Series base,
        Series head,
        Judgement judgement,
        double margin,
        boolean higherIsBetter) {
    /** Noise alone seldom moves both the means and the best iterations this far, however few the forks. */
    private static final double FAR = 1.25;

    private static final double ORDINARY_LEVEL = 0.05;

    public boolean fails() {
        return judgement.verdict() == Verdict.REGRESSION;
    }

    Check unproven() {
        return CounterChange.exact(name)
                ? this
                : new Check(name, ofTime, base, head, judgement.unproven(), margin, higherIsBetter);
    }

    /** The factor by which it got worse. */
    double worsening() {
        return worsening(judgement.ratio());
    }

    private double worsening(double ratio) {
        return higherIsBetter ? 1 / ratio : ratio;
    }

    /** The factor by which it may have got worse, for all that the forks show. It needs statistics. */
    double worstCase() {
        Interval interval = judgement.interval();
        if (interval != null) {
            return worsening(higherIsBetter ? interval.low() : interval.high());
        }
        // The suite's interval was too wide to say anything, so this is the bound of an ordinary one.
        int freedom = base.forks().count() + head.forks().count() - 2;
        return Math.max(worsening(), worsening(judgement.meansRatio()))
                * Math.exp(Student.above(ORDINARY_LEVEL, freedom) * judgement.error());
    }

    @Nullable
    Doubt doubt() {
        if (judgement.verdict() != Verdict.INCONCLUSIVE) {
            return null;
        }
        if (judgement.hasStatistics()) {
            return isMasked() || (far(judgement.ratio()) && far(judgement.meansRatio()) && far(judgement.bestRatio()))
                    ? Doubt.FAR_SLOWER
                    : null;
        }
        if (!Double.isFinite(base.score()) || !Double.isFinite(head.score())) {
            return Doubt.NO_SCORE;
        }
        if (ofTime || Math.min(base.forks().count(), head.forks().count()) < 2) {
            return Doubt.NO_STATISTICS;
        }
        // A counter that is 0 in some fork has no logarithm to test.
        return far(judgement.ratio()) && far(bestFork(head) / bestFork(base)) ? Doubt.FAR_SLOWER : null;
    }

    /** Whether head is far worse than base's usual forks, behind one of base's that went wrong. */
    boolean isMasked() {
        return far(judgement.estimates().masked());
    }

    private boolean far(double ratio) {
        return worsening(ratio) >= Math.max(FAR, 1 + margin);
    }

    private double bestFork(Series series) {
        Interval means = series.forks().rangeOfMeans();
        return higherIsBetter ? means.high() : means.low();
    }
}
