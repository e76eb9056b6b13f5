package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.result.Measurement;
import io.github.warptally.run.Evidence.State;
import io.github.warptally.run.Evidence.Warmth;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One job of a {@link BaselineGroup}, with the forks that count so far. */
final class Arm {
    /** Forks that are judged together. */
    record Sample(
            List<Integer> numbers,
            Measurement merged,
            @Nullable Lengths lengths,
            Warmth warmth) {}

    final Job job;
    State state = State.OPEN;

    @Nullable
    String crash;

    private @Nullable Sample sample;
    /** Short forks that would fail the benchmark, while longer ones are gathered. */
    private @Nullable Sample suspect;

    Arm(Job job) {
        this.job = job;
    }

    boolean open() {
        return state == State.OPEN;
    }

    void add(int number, Measurement fork, @Nullable Lengths lengths, Warmth warmth) {
        sample = new Sample(
                sample == null
                        ? List.of(number)
                        : Stream.concat(sample.numbers.stream(), Stream.of(number))
                                .toList(),
                sample == null ? fork : sample.merged.and(fork),
                lengths,
                warmth);
    }

    int forks() {
        return sample == null ? 0 : sample.numbers.size();
    }

    Measurement merged() {
        return requireNonNull(sample).merged;
    }

    Warmth warmth() {
        return requireNonNull(sample).warmth;
    }

    void beginConfirming() {
        suspect = sample;
        sample = null;
    }

    /** With {@code upheld} the verdict rests on the short forks, and otherwise on the long ones. */
    void endConfirming(boolean upheld) {
        Sample shorter = requireNonNull(suspect);
        sample = upheld ? new Sample(shorter.numbers, shorter.merged, shorter.lengths, Warmth.CONFIRMED) : sample;
        suspect = null;
    }

    Evidence evidence(List<String> remarks) {
        Sample shown = suspect != null ? suspect : sample;
        return shown == null
                ? new Evidence(List.of(), null, null, Warmth.WARM, state, crash, remarks)
                : new Evidence(shown.numbers, shown.merged, shown.lengths, shown.warmth, state, crash, remarks);
    }
}
