package io.github.warptally.recorder.journal;

import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.sidefile.SideFile;
import io.github.warptally.sidefile.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the profilers of one run say together: the lines after each benchmark, and the side file. */
public final class Journal {
    private final @Nullable Path resultFile;
    private final boolean silent;
    private final SideFile sideFile = new SideFile();
    private final Map<ProfilerKind, BenchmarkRun> profilers = new EnumMap<>(ProfilerKind.class);
    private List<Object> benchmark = List.of();
    private boolean hasStatistics;

    public Journal(@Nullable Path resultFile, boolean silent) {
        this.resultFile = resultFile;
        this.silent = silent;
    }

    /** Takes a fork of which an earlier recorder has spoken already. */
    public void restore(ForkRecord fork) {
        enter(fork);
    }

    /** Saves the side file, and returns the lines for the console. */
    public List<String> add(ForkRecord fork) {
        List<String> lines = new ArrayList<>(enter(fork));
        try {
            if (resultFile != null) {
                sideFile.saveBeside(resultFile);
            }
        } catch (IOException e) {
            lines.add("warptally cannot write its side file: " + e);
        }
        return lines;
    }

    private List<String> enter(ForkRecord fork) {
        if (!benchmark.equals(fork.benchmark().identity())) {
            benchmark = fork.benchmark().identity();
            profilers.clear();
            hasStatistics = false;
        }
        BenchmarkRun run = profilers.computeIfAbsent(fork.kind(), _ -> new BenchmarkRun());
        run.add(fork);
        sideFile.put(entry(fork, run));
        return silent || fork.scores().number < fork.benchmark().forks ? List.of() : lines(fork, run);
    }

    private List<String> lines(ForkRecord fork, BenchmarkRun run) {
        List<String> lines = new ArrayList<>(hasStatistics ? List.of() : ForkStatistics.ofScore(fork, run.scores()));
        hasStatistics = true;
        ForkStatistics.ofClock(run.clocks()).ifPresent(lines::add);
        lines.addAll(run.lines(hotLines()));
        return lines;
    }

    private SideFile.Entry entry(ForkRecord fork, BenchmarkRun latest) {
        return new SideFile.Entry(
                fork.benchmark().name,
                fork.benchmark().params,
                fork.benchmark().mode,
                fork.benchmark().threads,
                fork.scores().score,
                latest.findings().iterations(),
                all(BenchmarkRun::gpus).distinct().toList(),
                all(BenchmarkRun::sources).toList(),
                all(BenchmarkRun::notes).toList(),
                all(run -> run.findings().omissions())
                        .map(omission -> new SideFile.Withheld(
                                omission.metrics(),
                                omission.iterations(),
                                omission.reason().sentence()))
                        .toList(),
                all(run -> run.diagnosis(hotLines()).stream().toList())
                        .findFirst()
                        .map(SideFile.Limits::of)
                        .orElse(null),
                tables());
    }

    private Tables tables() {
        return profilers.values().stream().map(BenchmarkRun::tables).reduce(Tables.NONE, Tables::and);
    }

    private List<Tables.HotLine> hotLines() {
        return Objects.requireNonNullElse(tables().hotLines(), List.of());
    }

    private <T> Stream<T> all(Function<BenchmarkRun, List<T>> part) {
        return profilers.values().stream().flatMap(run -> part.apply(run).stream());
    }
}
