package io.github.warptally.metric;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Suggests what a mistyped name was meant to be. */
public final class NearNames {
    private static final int MOST_EDITS = 3;
    private static final int MOST_SUGGESTIONS = 4;

    private NearNames() {}

    /** A sentence with a leading space, or nothing. */
    public static String suggest(String typed, List<String> names) {
        String lower = typed.toLowerCase(Locale.ROOT);
        String lastWord = lower.substring(lower.lastIndexOf('.') + 1);
        List<String> containing = names.stream()
                .filter(name -> !lastWord.isEmpty() && name.contains(lastWord))
                .toList();
        List<String> near = (containing.isEmpty()
                        ? names.stream().filter(name -> edits(lower, name) <= MOST_EDITS)
                        : containing.stream())
                .sorted(Comparator.comparingInt(name -> edits(lower, name)))
                .limit(MOST_SUGGESTIONS)
                .toList();
        return near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?";
    }

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
