package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.result.Measurement;
import io.github.warptally.run.Evidence.State;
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
            boolean cold) {}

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

    void add(int number, Measurement fork, @Nullable Lengths lengths, boolean cold) {
        sample = new Sample(
                sample == null
                        ? List.of(number)
                        : Stream.concat(sample.numbers.stream(), Stream.of(number))
                                .toList(),
                sample == null ? fork : sample.merged.and(fork),
                lengths,
                cold);
    }

    int forks() {
        return sample == null ? 0 : sample.numbers.size();
    }

    Measurement merged() {
        return requireNonNull(sample).merged;
    }

    boolean cold() {
        return requireNonNull(sample).cold;
    }

    void beginConfirming() {
        suspect = sample;
        sample = null;
    }

    /** With {@code upheld} the verdict rests on the short forks, and otherwise on the long ones. */
    void endConfirming(boolean upheld) {
        Sample shorter = requireNonNull(suspect);
        sample = upheld ? new Sample(shorter.numbers, shorter.merged, shorter.lengths, false) : sample;
        suspect = null;
    }

    Evidence evidence(List<String> remarks) {
        Sample shown = suspect != null ? suspect : sample;
        return shown == null
                ? new Evidence(List.of(), null, null, false, state, crash, remarks)
                : new Evidence(shown.numbers, shown.merged, shown.lengths, shown.cold, state, crash, remarks);
    }
}
