package io.github.warptally.compare;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** When to look at a benchmark's forks, and whether to run more. The looks share the false alarms of a single one. */
public final class StoppingRule {
    /** A look after so many forks a side, which may spend that share of the false alarms. */
    public record Look(int forks, double share) {}

    public static final int USUAL_FEWEST = 3;
    public static final int USUAL_MOST = 20;

    /** The first gets little, since three forks are the likeliest to agree by luck. The shares add up to 0.85. */
    private static final List<Look> LOOKS = List.of(
            new Look(USUAL_FEWEST, 0.05),
            new Look(5, 0.15),
            new Look(8, 0.2),
            new Look(12, 0.2),
            new Look(USUAL_MOST, 0.25));

    /** A change that seems to be less than this beyond the margin would take too many forks to prove. */
    private static final double WORTH_PROVING = 0.01;

    private final List<Look> looks;

    public StoppingRule(int fewest, int most) {
        SortedMap<Integer, Double> shares = new TreeMap<>();
        for (Look look : LOOKS) {
            int forks = look.forks == USUAL_FEWEST ? fewest : look.forks == USUAL_MOST ? most : look.forks;
            shares.merge(Math.clamp(forks, fewest, most), look.share, Double::sum);
        }
        looks = shares.entrySet().stream()
                .map(look -> new Look(look.getKey(), look.getValue()))
                .toList();
    }

    public int fewest() {
        return looks.getFirst().forks;
    }

    public int most() {
        return looks.getLast().forks;
    }

    /** The first look with at least so many forks. A run that is cut short spends that look's share early. */
    public Look next(int forks) {
        return looks.stream().filter(look -> look.forks >= forks).findFirst().orElse(looks.getLast());
    }

    /** Whether a benchmark needs no more forks than those that it was judged on. */
    public boolean settled(Change change, int forks, double margin) {
        if (forks >= most()) {
            return true;
        }
        return next(forks).forks == forks
                && (change.verdict() == Verdict.REGRESSION
                        || (!promising(change.time(), margin, false)
                                && change.counters().stream().noneMatch(StoppingRule::promising)));
    }

    private static boolean promising(CounterChange counter) {
        Double gate = counter.gate();
        return gate != null && promising(counter.judgement(), gate, counter.higherIsBetter());
    }

    private static boolean promising(Judgement judgement, double margin, boolean higherIsBetter) {

        if (judgement.verdict().changed() || !judgement.hasStatistics()) {
            return false;
        }
        double worse = Math.log(judgement.meansRatio()) * (higherIsBetter ? -1 : 1);
        double worthwhile = Math.log1p(margin + WORTH_PROVING);
        // A gain fails no gate, so it is followed up only if it also stands out from the noise.
        return worse > worthwhile || (-worse > worthwhile && -worse > 2 * judgement.error());
    }
}
