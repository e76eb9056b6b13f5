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
 * @param cold whether they warmed up for less than was asked, and no longer forks bear them out
 * @param crash which fork crashed and why, if one did
 * @param remarks on how the forks came about, for the job's row
 */
record Evidence(
        List<Integer> forks,
        @Nullable Measurement merged,
        @Nullable Lengths lengths,
        boolean cold,
        State state,
        @Nullable String crash,
        List<String> remarks) {
    enum State {
        /** The run ended while the job was due more forks. */
        OPEN,
        SETTLED,
        /** A variant that lost so clearly that it got no more. */
        DROPPED
    }
}
