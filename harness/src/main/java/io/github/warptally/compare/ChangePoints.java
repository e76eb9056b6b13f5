package io.github.warptally.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Suggests where a series may change its level, generously and in n log n time, by seeded binary segmentation. */
final class ChangePoints {
    private record Cut(int from, int at, int to, double score) {}

    /** In standard errors. A proof takes more, so this only spares it the hopeless places. */
    private static final double LEAST_SCORE = 2.5;
    /** The median distance between two independent normal values, in standard deviations. */
    private static final double MEDIAN_DISTANCE = 0.954;

    private ChangePoints() {}

    /** The first position of each level, and then the series' length. */
    static List<Integer> suggested(double[] values, int shortest, double leastChange) {
        int n = values.length;
        double[] sums = new double[n + 1];
        double[] window = new double[2 * shortest - 1];
        for (int i = 0; i < n; i++) {
            // A running median drops what is too short to be a level, and keeps edges sharp.
            System.arraycopy(values, Math.clamp(i - shortest + 1, 0, n - window.length), window, 0, window.length);
            Arrays.sort(window);
            sums[i + 1] = sums[i] + window[shortest - 1] - values[0];
        }
        double leastScore = Math.pow(LEAST_SCORE * spread(values, 0, n), 2);
        List<Cut> cuts = new ArrayList<>();
        for (int length = n; length >= 2 * shortest; length = length * 2 / 3) {
            for (int from = 0; from + length / 2 < n; from += length / 2) {
                int start = Math.min(from, n - length);
                Cut best = best(sums, start, start + length, shortest, leastChange);
                if (best.score > leastScore) {
                    cuts.add(best);
                }
            }
        }
        cuts.sort(Comparator.comparingDouble(cut -> -cut.score));
        var bounds = new TreeSet<>(List.of(0, n));
        for (Cut cut : cuts) {
            if (bounds.subSet(cut.from + 1, cut.to).isEmpty()) {
                bounds.add(cut.at);
            }
        }
        return new ArrayList<>(bounds);
    }

    /** Where two levels fit the values best, given their running sums. */
    static int best(double[] sums, int shortest) {
        return best(sums, 0, sums.length - 1, shortest, 0).at;
    }

    private static Cut best(double[] sums, int from, int to, int shortest, double leastChange) {
        int best = from + shortest;
        double bestScore = 0;
        for (int at = from + shortest; at <= to - shortest; at++) {
            double change = (sums[to] - sums[at]) / (to - at) - (sums[at] - sums[from]) / (at - from);
            double score = change * change * (at - from) * (to - at);
            if (score > bestScore && Math.abs(change) > leastChange) {
                best = at;
                bestScore = score;
            }
        }
        return new Cut(from, best, to, bestScore / (to - from));
    }

    /** The standard deviation that neighbours show, which neither steps nor outliers move much. */
    static double spread(double[] values, int from, int to) {
        double[] distances = new double[to - from - 1];
        Arrays.setAll(distances, i -> Math.abs(values[from + i + 1] - values[from + i]));
        return Steps.median(distances, 0, distances.length) / MEDIAN_DISTANCE;
    }
}
