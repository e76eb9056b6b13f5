package io.github.warptally.policy;

import io.github.warptally.result.Key;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Picks benchmarks as JMH's command line does.
 *
 * @param match is searched for in the benchmark's full name
 * @param params the values that these parameters must have
 * @param line where the file says so
 */
record Selector(Pattern match, Map<String, String> params, int line) {
    boolean picks(Key key) {
        return key.params().entrySet().containsAll(params.entrySet())
                && match.matcher(key.benchmark()).find();
    }

    /** The same for the same benchmarks, wherever it stands in the file. */
    String text() {
        return "'" + match.pattern() + "'" + (params.isEmpty() ? "" : " with " + params);
    }
}
