package io.github.warptally.history;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Orders names as people count, so that run-9 comes before run-10 in any locale. */
final class NaturalOrder {
    private static final Pattern PART = Pattern.compile("(\\d+)|\\D");

    private NaturalOrder() {}

    static int compare(String one, String other) {
        Matcher mine = PART.matcher(one);
        Matcher theirs = PART.matcher(other);
        while (true) {
            boolean more = mine.find();
            int order = Boolean.compare(more, theirs.find());
            if (order != 0 || !more) {
                // Only leading zeros or case can be left to tell them apart.
                return order != 0 ? order : one.compareTo(other);
            }
            order = mine.group(1) != null && theirs.group(1) != null
                    ? new BigInteger(mine.group()).compareTo(new BigInteger(theirs.group()))
                    : String.CASE_INSENSITIVE_ORDER.compare(mine.group(), theirs.group());
            if (order != 0) {
                return order;
            }
        }
    }
}
