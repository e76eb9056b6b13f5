package io.github.warptally.cli;

import io.github.warptally.cause.CauseSearch;
import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.launch.BenchmarkJava;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Build;
import io.github.warptally.run.Experiment;
import io.github.warptally.run.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that say how builds are run against each other, for every command that does so. */
final class AbOptions {
    private static final Pattern DURATION = Pattern.compile("(?:(\\d{1,5})h)?(?:(\\d{1,6})m(?:in)?)?(?:(\\d{1,8})s?)?");

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where each fork's JSON and log go (for ab, by default a folder in warptally-ab).")
    @Nullable
    Path out;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "Stop after this long, such as 90s, 20m or 1h30m, and judge what has run.")
    @Nullable
    String maxTime;

    @Option(
            names = "--fail-fast",
            description = "Stop once a regression is proven and every benchmark has been judged once.")
    boolean failFast;

    @Option(
            names = "--max-forks",
            paramLabel = "N",
            description = "The most forks a side (default: ${DEFAULT-VALUE}). JMH's -f sets the fewest.")
    int maxForks = StoppingRule.USUAL_MOST;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Run only the I-th of N even parts of the suite. compare merges them.")
    @Nullable
    String shard;

    @Option(names = "--as-annotated", description = "Keep the benchmarks' own warm-up and iterations, however long.")
    boolean asAnnotated;

    @Option(
            names = "--explain-time",
            paramLabel = "TIME",
            description =
                    "The most time for finding the causes of changes, after the verdict (default: 60s; 0 for none).")
    String explainTime = "60s";

    @Mixin
    final Profiling profiling = new Profiling();

    /** Whether forks of another experiment in {@code out} are deleted, where they would be refused or set aside. */
    boolean replaceForks;

    /** The files that the command writes after the run. */
    List<Path> outputs = List.of();

    /** Set to rank the variants of one build. */
    @Nullable
    Axis axis;

    /** What follows "--". Picocli hands it over in one list with what stands before. */
    static List<String> jmhOptions(CommandSpec command) {
        List<String> all = command.root().commandLine().getParseResult().originalArgs();
        return all.contains("--") ? all.subList(all.indexOf("--") + 1, all.size()) : List.of();
    }

    /** Throws on a slip in these options or in JMH's, which should not wait for a build. */
    void check(List<String> jmhOptions) {
        stoppingRule(JmhOptions.of(jmhOptions));
        parsedShard();
        timeLimit();
        explainLimit();
    }

    Report run(List<Build> builds, List<String> jmhOptions, Rules rules, Terminal terminal)
            throws IOException, InterruptedException {
        var experiment = new Experiment(builds, JmhOptions.of(jmhOptions));
        JmhOptions options = experiment.optionsOf(builds.getLast());
        var settings = new Ab.Settings(
                rules,
                stoppingRule(experiment.jmhOptions()),
                axis,
                parsedShard(),
                timeLimit(),
                failFast,
                asAnnotated,
                BenchmarkJava.of(options, terminal.environment()),
                profiling.choose(options),
                new Ab.Storage(out, replaceForks, outputs));
        Duration explaining = explainLimit();
        return Ab.with(
                experiment,
                settings,
                terminal::say,
                ab -> ab.keepingCauses(CauseSearch.explain(ab.judge(), ab, explaining, terminal::say)));
    }

    private StoppingRule stoppingRule(JmhOptions options) {
        if (maxForks < 2) {
            throw new InputException("--max-forks must be 2 or more, since one fork cannot be judged.");
        }
        int asked = Experiment.forksAskedFor(options).orElse(0);
        int most = Math.max(maxForks, asked);
        return new StoppingRule(Math.clamp(StoppingRule.USUAL_FEWEST, asked, most), most);
    }

    private @Nullable Shard parsedShard() {
        return shard == null ? null : Shard.parse(shard);
    }

    private @Nullable Duration timeLimit() {
        return maxTime == null ? null : duration("--max-time", maxTime);
    }

    private Duration explainLimit() {
        return explainTime.matches("0s?") ? Duration.ZERO : duration("--explain-time", explainTime);
    }

    private static Duration duration(String option, String text) {
        Matcher parts = DURATION.matcher(text.replace(" ", ""));
        long seconds = 0;
        for (int i = 1; parts.matches() && i <= parts.groupCount(); i++) {
            seconds = 60 * seconds + (parts.group(i) == null ? 0 : Long.parseLong(parts.group(i)));
        }
        if (seconds == 0) {
            throw new InputException(option + " takes a time such as 90s, 20m or 1h30m, not '" + text + "'.");
        }
        return Duration.ofSeconds(seconds);
    }
}
