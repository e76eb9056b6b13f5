package io.github.warptally.result;

import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What makes two results the same benchmark.
 *
 * @param threads {@link #UNKNOWN_THREADS} for a row of a text table, whose package may also be shortened or left out
 */
public record Key(String benchmark, SortedMap<String, String> params, String mode, int threads) {
    public static final int UNKNOWN_THREADS = 0;

    /** What a text table prints for a parameter that only other benchmarks have. */
    static final String NO_SUCH_PARAMETER = "N/A";

    /** JMH's modes, by the first word of their long names. */
    static final Map<String, String> MODES =
            Map.of("Throughput", "thrpt", "Average", "avgt", "Sampling", "sample", "Single", "ss");

    /** The class and the method. */
    public String shortName() {
        return benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
    }

    public String method() {
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    /** As in "size=8, variant=naive". */
    public String paramsText() {
        var text = new StringJoiner(", ");
        params.forEach((name, value) -> text.add(name + "=" + value));
        return text.toString();
    }

    /** What survives in every table. A text table loses leading spaces, and CSV shows an empty value as none. */
    Key abridged() {
        SortedMap<String, String> visible = new TreeMap<>(params);
        visible.replaceAll((_, value) -> value.stripLeading());
        visible.values().removeIf(value -> value.isEmpty() || value.equals(NO_SUCH_PARAMETER));
        return new Key(shortName(), visible, mode, UNKNOWN_THREADS);
    }

    /** Whether a key with the same abridgement can mean the same benchmark. */
    boolean mayBe(Key other) {
        if (threads != UNKNOWN_THREADS && other.threads != UNKNOWN_THREADS) {
            return benchmark.equals(other.benchmark)
                    && threads == other.threads
                    && fitsParams(other)
                    && other.fitsParams(this);
        }
        return mayShorten(other);
    }

    private boolean fitsParams(Key other) {
        return params.entrySet().stream()
                .allMatch(param -> param.getValue().equals(other.params.getOrDefault(param.getKey(), "")));
    }

    /** Whether the names agree, but for packages that a table has shortened or left out. */
    boolean mayShorten(Key other) {
        String[] mine = benchmark.split("\\.", -1);
        String[] theirs = other.benchmark.split("\\.", -1);
        for (int i = 1; i <= Math.min(mine.length, theirs.length); i++) {
            String a = mine[mine.length - i];
            String b = theirs[theirs.length - i];
            if (!(a.equals(b) || (a.length() == 1 && b.startsWith(a)) || (b.length() == 1 && a.startsWith(b)))) {
                return false;
            }
        }
        return true;
    }

    // A record's own methods are linked at their first call, which would take a tenth of a small comparison's time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key
                && benchmark.equals(key.benchmark)
                && params.equals(key.params)
                && mode.equals(key.mode)
                && threads == key.threads;
    }

    @Override
    public int hashCode() {
        // A map adds its entries' hashes, so a grid of numeric parameters would collide.
        return Objects.hash(benchmark, paramsText(), mode, threads);
    }

    @Override
    public String toString() {
        return benchmark + (params.isEmpty() ? "" : " (" + paramsText() + ")");
    }
}
