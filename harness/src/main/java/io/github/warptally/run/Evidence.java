package io.github.warptally.run;

import io.github.warptally.result.Measurement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forks of one job that its verdict rests on. {@code ab} and a later {@code compare} judge from this alone.
 *
 * @param forks their numbers
 * @param merged their results, if there are any
 * @param lengths of the last of them, if they are timed and known
 * @param crash which fork crashed and why, if one did
 * @param remarks on how the forks came about, for the job's row
 */
record Evidence(
        List<Integer> forks,
        @Nullable Measurement merged,
        @Nullable Lengths lengths,
        Warmth warmth,
        State state,
        @Nullable String crash,
        List<String> remarks) {
    enum Warmth {
        /** They warmed up for as long as was asked, or until no trend was left. */
        WARM,
        SHORT,
        /** They are short, and warm ones bear out their regression. */
        CONFIRMED
    }

    enum State {
        /** The run ended while the job was due more forks. */
        OPEN,
        SETTLED,
        /** A variant that lost so clearly that it got no more. */
        DROPPED
    }
}
