package io.github.warptally.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What the profilers of one run say together: the lines after each benchmark, and the side file. */
final class Journal {
    private static volatile Journal current = new Journal();

    private final SideFile sideFile = new SideFile();
    private final Map<Kind, BenchmarkRun> runs = new EnumMap<>(Kind.class);
    private @Nullable BenchmarkParams lastWithStatistics;

    private Journal() {}

    /** JMH makes all of a run's profilers before its first fork. */
    static void startRun() {
        current = new Journal();
    }

    static Journal current() {
        return current;
    }

    void record(Kind kind, BenchmarkRun run, RunOutput output, boolean lastFork) {
        runs.put(kind, run);
        runs.values().removeIf(other -> !other.params().equals(run.params()));
        if (lastFork && !output.silent()) {
            List<String> lines = new ArrayList<>(
                    run.params().equals(lastWithStatistics) ? List.of() : ForkStatistics.lines(run.result()));
            lastWithStatistics = run.params();
            lines.addAll(run.lines());
            // JMH is in the middle of a line, and goes on with it if another profiler follows.
            System.out.println(lines.stream()
                    .flatMap(String::lines)
                    .map(line -> "\n# " + line)
                    .collect(Collectors.joining()));
            System.out.flush();
        }
        if (output.resultFile() != null) {
            try {
                sideFile.save(run, runs.values(), Path.of(output.resultFile()));
            } catch (IOException e) {
                System.err.println("\n" + kind.label + " cannot write its side file: " + e);
            }
        }
    }
}
