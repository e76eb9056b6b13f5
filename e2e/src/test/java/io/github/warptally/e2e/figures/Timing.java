package io.github.warptally.e2e.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The seconds that a process took. Its processor time includes that of the children that it waited for. */
record Timing(double elapsed, double processor) {
    private static final double TICKS_A_SECOND = 100;

    /** Throws unless it exits with this status, since a refusal is quick. */
    static Timing of(ProcessBuilder process, int status) {
        double before = childrenSeconds();
        Outcome run = Outcome.of(process);
        assertThat(run.status()).as(run::console).isEqualTo(status);
        return new Timing(run.seconds(), childrenSeconds() - before);
    }

    static Timing medianOfThree(ProcessBuilder process, int status) {
        return Stream.generate(() -> of(process, status))
                .limit(3)
                .sorted(Comparator.comparingDouble(Timing::elapsed))
                .toList()
                .get(1);
    }

    /** The fields cutime and cstime of proc_pid_stat(5). */
    private static double childrenSeconds() {
        try {
            String stat = Files.readString(Path.of("/proc/self/stat"));
            String[] fields = stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1);
            return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / TICKS_A_SECOND;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String elapsedText() {
        return "%.2f".formatted(elapsed);
    }

    String processorText() {
        return "%.2f".formatted(processor);
    }
}
