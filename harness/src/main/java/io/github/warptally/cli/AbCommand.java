package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Build;
import io.github.warptally.run.Experiment;
import io.github.warptally.run.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs two builds, or the variants of one, against each other. */
@Command(
        customSynopsis = {
            "warptally ab [OPTIONS] BASE.jar HEAD.jar [-- JMH-OPTIONS]",
            "       warptally ab [OPTIONS] --by PARAM ONE.jar [-- JMH-OPTIONS]"
        },
        description = "Run two builds in alternating forks until each benchmark is decided, and compare them.",
        footer =
                "%nExits with 0 if it passed, 1 on a regression, and 2 if anything prevented a verdict. After an interruption, the same command resumes.")
final class AbCommand implements Callable<Integer> {
    private static final Pattern DURATION = Pattern.compile("(?:(\\d{1,5})h)?(?:(\\d{1,6})m(?:in)?)?(?:(\\d{1,8})s?)?");

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where each fork's JSON and log go (default: a folder in warptally-ab).")
    @Nullable
    Path out;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "Stop after this long, such as 90s, 20m or 1h30m, and judge what has run.")
    @Nullable
    String maxTime;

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

    @Option(
            names = "--by",
            paramLabel = "PARAM",
            description = "Rank the variants of one build by this parameter, or by 'method'.")
    @Nullable
    String by;

    @Option(
            names = "--baseline",
            paramLabel = "VARIANT",
            description = "With --by, what the others are held against (default: the first).")
    @Nullable
    String baseline;

    @Mixin
    final Gates gates = new Gates();

    @Mixin
    final Output output = new Output();

    @Spec
    @Nullable
    CommandSpec spec;

    private final Terminal terminal;

    AbCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        int jars = arguments.size() - jmhOptions(requireNonNull(spec)).size();
        if (jars != (by == null ? 2 : 1)) {
            throw new InputException("ab takes two jars, or one with --by. JMH's options go after --.");
        }
        if (by == null ? baseline != null : !gates.gates.isEmpty()) {
            throw new InputException("--baseline goes with --by, and --gate with two jars.");
        }
        if (by != null && shard != null) {
            throw new InputException(
                    "--shard goes with two jars. To split a ranking, give each machine other benchmarks.");
        }
        if (maxForks < 2) {
            throw new InputException("--max-forks must be 2 or more, since one fork cannot be judged.");
        }
        List<Path> paths = arguments.subList(0, jars).stream().map(Path::of).toList();
        var experiment = new Experiment(
                by == null
                        ? List.of(Build.of(Ab.BASE, paths.getFirst()), Build.of(Ab.HEAD, paths.getLast()))
                        : List.of(Build.of(Ab.VARIANTS, paths.getFirst())),
                arguments.subList(jars, arguments.size()));
        int asked = experiment.forksAskedFor().orElse(0);
        int most = Math.max(maxForks, asked);
        var settings = new Ab.Settings(
                gates.rules(),
                new StoppingRule(Math.clamp(StoppingRule.USUAL_FEWEST, asked, most), most),
                by == null ? null : new Axis(by, baseline),
                shard == null ? null : Shard.parse(shard),
                out,
                maxTime == null ? null : duration(maxTime));
        output.check(paths);
        return output.deliver(Ab.run(experiment, settings, terminal::say), terminal);
    }

    /** What follows "--". Picocli hands it over in one list with what stands before. */
    static List<String> jmhOptions(CommandSpec command) {
        List<String> all = command.root().commandLine().getParseResult().originalArgs();
        return all.contains("--") ? all.subList(all.indexOf("--") + 1, all.size()) : List.of();
    }

    private static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text.replace(" ", ""));
        long seconds = 0;
        for (int i = 1; parts.matches() && i <= parts.groupCount(); i++) {
            seconds = 60 * seconds + (parts.group(i) == null ? 0 : Long.parseLong(parts.group(i)));
        }
        if (seconds == 0) {
            throw new InputException("--max-time takes a time such as 90s, 20m or 1h30m, not '" + text + "'.");
        }
        return Duration.ofSeconds(seconds);
    }
}
