package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Axis;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
            "warptally ab [OPTIONS] BASE HEAD [-- JMH-OPTIONS]",
            "       warptally ab [OPTIONS] --by PARAM TARGET [-- JMH-OPTIONS]"
        },
        description = "Run two builds in alternating forks until each benchmark is decided, and compare them.",
        footer =
                "%nBASE, HEAD and TARGET are each a jar or a class path.%nExits with 0 if everything was judged and passed, 1 on a regression, and 2 if it is undecided. After an interruption, the same command resumes.")
final class AbCommand implements Callable<Integer> {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Mixin
    final AbOptions running = new AbOptions();

    @Option(
            names = "--base-directory",
            paramLabel = "DIR",
            description = "Where base runs (default: the current folder).")
    Path baseDirectory = Path.of("");

    @Option(
            names = "--head-directory",
            paramLabel = "DIR",
            description = "Where head runs (default: the current folder).")
    Path headDirectory = Path.of("");

    @Option(
            names = "--by",
            paramLabel = "PARAM",
            description =
                    "Rank the variants of one build by this parameter, or by 'method'. Repeat it or use commas for several.")
    List<String> by = new ArrayList<>();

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
        List<String> jmhOptions = AbOptions.jmhOptions(requireNonNull(spec));
        if (arguments.size() - jmhOptions.size() != (by.isEmpty() ? 2 : 1)) {
            throw new InputException("ab takes two jars or class paths, or one with --by. JMH's options go after --.");
        }
        if (by.isEmpty() ? baseline != null : !gates.gates.isEmpty()) {
            throw new InputException("--baseline goes with --by, and --gate with two jars.");
        }
        if (!by.isEmpty() && running.shard != null) {
            throw new InputException(
                    "--shard goes with two jars. To split a ranking, give each machine other benchmarks.");
        }
        gates.check();
        running.check(jmhOptions);
        List<Build> builds = by.isEmpty()
                ? List.of(build(Ab.BASE, 0, baseDirectory), build(Ab.HEAD, 1, headDirectory))
                : List.of(build(Ab.VARIANTS, 0, headDirectory));
        output.check(builds.stream()
                .flatMap(build -> build.classPath().reached().stream())
                .filter(Files::isRegularFile)
                .toList());
        running.axis = by.isEmpty() ? null : new Axis(by, baseline);
        running.outputs = Stream.concat(output.targets.files.stream(), Stream.ofNullable(output.summary))
                .toList();
        return output.deliver(
                running.run(builds, jmhOptions, by.isEmpty() ? gates.rules() : gates.rankingRules(), terminal),
                terminal);
    }

    private Build build(String side, int argument, Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new InputException(directory + ": There is no such folder.");
        }
        return Build.of(side, arguments.get(argument)).runningIn(directory);
    }
}
