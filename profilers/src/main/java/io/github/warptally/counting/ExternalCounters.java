package io.github.warptally.counting;

import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counters that the recorder reads from outside a fork. They serve one fork after another, and one thread calls them. */
public interface ExternalCounters {
    /** What to count. It may be sent to another process. */
    interface Setup extends Serializable {
        /** Tries the machine, and throws the reason why nothing can be counted. */
        ExternalCounters open();

        /** The library that opening loads for good. */
        Optional<Library> library();
    }

    /** A process can load only one copy of each. {@code place} is empty for the one that a search finds. */
    record Library(String name, String place) {}

    /**
     * What the counters need to know of a fork.
     *
     * @param timed whether its score is reported, so that nothing may wait for its work
     * @param iterationNanos of a measured iteration, or 0 for single shots
     * @param patience for how long an untimed fork may wait at each edge of a window
     */
    record Fork(boolean timed, long iterationNanos, boolean invocationFixtures, Duration patience)
            implements Serializable {}

    /** Where a fork's counts came from, and why it has none if counting never started. */
    record Provenance(
            List<Gpu> gpus,
            List<String> sources,
            List<String> notes,
            @Nullable Reason refusal) implements Serializable {
        public static final Provenance NONE = new Provenance(List.of(), List.of(), List.of(), null);

        public static Provenance of(List<String> sources, List<String> notes) {
            return new Provenance(List.of(), sources, notes, null);
        }

        public Provenance and(Provenance other) {
            return new Provenance(
                    both(gpus, other.gpus), both(sources, other.sources), both(notes, other.notes), refusal);
        }

        private static <T> List<T> both(List<T> first, List<T> second) {
            return Stream.concat(first.stream(), second.stream()).distinct().toList();
        }
    }

    /** Comes before the fork's process exists. */
    void prepare(Fork fork);

    /** Comes before any of the benchmark's code has run. */
    void attach(int process, int mainThread);

    /** Starts counting. The workers wait for this to return. */
    void open(boolean measured, List<Integer> workers);

    /** Stops counting, once the work is done that the workers issued in this time. */
    Tally close(long openNanos);

    /** The fork has ended. */
    Provenance finish();

    /** Lets other tools have the counters until the next fork. */
    void release();
}
