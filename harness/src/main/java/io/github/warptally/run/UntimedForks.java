package io.github.warptally.run;

import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs a benchmark again after its verdict, to look inside it. Such a fork counts for nothing. */
public interface UntimedForks {
    record Fork(Measurement result, Path log) {}

    /**
     * One fork as long as those of the benchmark's row, with these JVM options after its own and only these profilers.
     * Empty if the side lacks the benchmark, the fork failed or the time is over. An interrupt ends the fork.
     */
    Optional<Fork> run(String side, Key key, List<String> jvmOptions, List<String> profilers)
            throws IOException, InterruptedException;

    /** The same without profilers, for a single-shot benchmark, with this many measured shots. */
    Optional<Fork> runShots(String side, Key key, List<String> jvmOptions, int shots)
            throws IOException, InterruptedException;

    /** How long such a fork warms up, or zero where iterations count calls. */
    Duration warmUp(Key key);

    /** What followed each {@code -prof} of the timed forks. */
    List<String> profilers();

    /** The run's folder, as an absolute path. */
    Path folder();

    /** Of the benchmarks' Java, such as 17. */
    int javaFeature();
}
