package io.github.warptally.compare;

import static java.util.Objects.requireNonNull;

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

    private static final double GAIN_ERRORS = 3;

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

    /** Whether a pair needs no more forks than those that it was judged on. */
    public boolean settled(Row row, int forks) {
        Change change = requireNonNull(row.change());
        return forks >= most()
                || (next(forks).forks == forks
                        && (change.fails()
                                || row.fails()
                                || change.checks().stream().noneMatch(check -> promising(check, forks))));
    }

    private static boolean promising(Check check, int forks) {
        Judgement judgement = check.judgement();
        if (judgement.verdict().changed() || !judgement.hasStatistics()) {
            return false;
        }
        double sign = check.higherIsBetter() ? -1 : 1;
        double means = sign * Math.log(judgement.meansRatio());
        double best = sign * Math.log(judgement.bestRatio());
        double margin = Math.log1p(check.margin());
        // Where forks hardly differ, as on a busy GPU, a smaller change can be proven.
        double worthwhile = Math.min(WORTH_PROVING, 1.5 * judgement.error() * Math.sqrt(forks));
        // The means are noisier than the best iterations. A gain fails no gate, so it must also stand out from the
        // noise.
        return check.isMasked()
                || best > margin + worthwhile
                || means > margin + 2 * worthwhile
                || -means > Math.max(margin + worthwhile, GAIN_ERRORS * judgement.error());
    }
}
