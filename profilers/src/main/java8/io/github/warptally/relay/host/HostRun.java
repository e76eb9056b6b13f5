package io.github.warptally.relay.host;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.warptally.relay.fork.MetricResult;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.ForkMessage;
import io.github.warptally.relay.protocol.ForkScores;
import io.github.warptally.relay.protocol.Reply;
import io.github.warptally.relay.protocol.Request;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One run of JMH. Nothing that happens to the recorder costs it a timing. */
final class HostRun {
    private static final String CLASS_PATH = "java.class.path";

    private final RecorderLink link;
    private final Request.Run run = describe();
    private final List<BenchmarkResult> measuredForks = new ArrayList<>();
    private @Nullable BenchmarkParams params;
    private @Nullable Benchmark benchmark;
    private int forksStarted;
    private boolean equipping;
    private @Nullable String loss;
    private @Nullable ForkScores scores;
    private boolean hasResults;

    HostRun(RecorderLink link) {
        this.link = link;
    }

    private static Request.Run describe() {
        Options options;
        try {
            options = JmhInternals.options();
        } catch (ReflectiveOperationException e) {
            System.err.println("warptally cannot read this JMH's options, so it writes no side file: " + e);
            return new Request.Run(null, false);
        }
        String format = options.getResultFormat().orElse(Defaults.RESULT_FORMAT).name();
        return new Request.Run(
                options.getResult().hasValue() || options.getResultFormat().hasValue()
                        ? options.getResult()
                                .orElse(Defaults.RESULT_FILE_PREFIX + "." + format.toLowerCase(Locale.ROOT))
                        : null,
                options.verbosity().orElse(Defaults.VERBOSITY) == VerboseMode.SILENT);
    }

    boolean hasResults() {
        return hasResults;
    }

    /** Returns the fork's options. JMH reads the class path after it has asked every profiler for those. */
    List<String> equip(Request.Check profiler, BenchmarkParams next) {
        boolean first = !equipping;
        if (first) {
            startFork(next);
        }
        try {
            if (loss == null) {
                Reply.Equipment equipment =
                        link.ask(run, new Request.Equip(profiler, requireNonNull(benchmark), first));
                if (equipment.classes != null) {
                    System.setProperty(CLASS_PATH, equipment.classes + File.pathSeparator + run.classPath);
                }
                return equipment.jvmOptions;
            }
        } catch (RecorderLink.Failure e) {
            loss = e.sentence();
        }
        return Collections.singletonList("-D" + ForkMessage.ADDRESS_PROPERTY + "=");
    }

    private void startFork(BenchmarkParams next) {
        if (!next.equals(params)) {
            params = next;
            benchmark = new Benchmark(next);
            forksStarted = 0;
            measuredForks.clear();
        }
        forksStarted++;
        equipping = true;
        loss = null;
        scores = null;
    }

    void commandIsBuilt() {
        equipping = false;
        System.setProperty(CLASS_PATH, run.classPath);
    }

    void finish(Request.Check profiler, BenchmarkResult fork) {
        boolean mayRefuse = !hasResults;
        if (scores == null) {
            scores = scores(fork);
        }
        ForkScores known = scores;
        hasResults |= known.number > 0;
        // A new recorder is told of the loss, so that the side file has it too.
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                apply(
                        link.ask(run, new Request.Finish(profiler, requireNonNull(benchmark), known, mayRefuse, loss)),
                        fork);
                return;
            } catch (RecorderLink.Failure e) {
                if (e.isRefusal && mayRefuse) {
                    JmhInternals.endRun(e.sentence());
                }
                loss = loss == null ? e.sentence() : loss;
            }
        }
        print(Collections.singletonList("Withheld the counts of " + profiler.profiler + ": " + loss));
    }

    private ForkScores scores(BenchmarkResult fork) {
        int number = forksStarted - fork.getParams().getWarmupForks();
        if (number > 0) {
            measuredForks.add(fork);
        }
        List<IterationResult> iterations = new ArrayList<>(fork.getIterationResults());
        int answered = iterations.size();
        while (answered > 0
                && iterations.get(answered - 1).getRawSecondaryResults().values().stream()
                        .noneMatch(MetricResult.class::isInstance)) {
            answered--;
        }
        Result<?> score = (number > 0
                ? new RunResult(fork.getParams(), measuredForks).getPrimaryResult()
                : fork.getPrimaryResult());
        return new ForkScores(
                number,
                iterations.stream()
                        .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                        .toArray(),
                answered,
                score.getScore(),
                score.getScoreUnit(),
                iterations.get(0).getMetadata().getMeasuredOps());
    }

    private void apply(Reply.Outcome outcome, BenchmarkResult fork) {
        for (int i = 0; i < outcome.values.size(); i++) {
            JmhInternals.addToIteration(
                    fork,
                    i,
                    outcome.values.get(i).stream().map(MetricResult::new).collect(toList()));
        }
        if (outcome.record != null) {
            run.records.add(outcome.record);
        }
        print(outcome.lines);
    }

    /** JMH is in the middle of a line, and goes on with it if another profiler follows. */
    private static void print(List<String> lines) {
        if (!lines.isEmpty()) {
            System.out.println(lines.stream()
                    .flatMap(line -> Arrays.stream(line.split("\r\n|[\r\n]")))
                    .map(line -> "\n# " + line)
                    .collect(joining()));
            System.out.flush();
        }
    }
}
