package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Report;
import io.github.warptally.project.BaseTree;
import io.github.warptally.project.Recipe;
import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** Builds both sides of a change, and hands them to {@code ab}. */
@Command(
        customSynopsis = "warptally gate --base COMMIT [OPTIONS] [AB-OPTIONS] [-- JMH-OPTIONS]",
        description =
                "Build the working tree and its base, run ab on them with counters, and write the reports for CI.",
        footer = "%nExits with 0 if it passed, 1 on a regression, and 2 if anything prevented a verdict.")
final class GateCommand implements Callable<Integer> {
    private static final List<String> REPORTS = List.of("report.html", "report.md", "report.json", "junit.xml");

    @Option(names = "--base", required = true, paramLabel = "COMMIT", description = "What to compare with.")
    String base = "";

    @Option(names = "--build", paramLabel = "COMMAND", description = "Builds each side (default: ${DEFAULT-VALUE}).")
    String build = "mvn -B -ntp -DskipTests package";

    @Option(
            names = "--jar",
            paramLabel = "GLOB",
            description = "The benchmark jar, where the build makes several (default: ${DEFAULT-VALUE}).")
    String jar = "**.jar";

    @Option(names = "--directory", paramLabel = "DIR", description = "Where to build (default: the current folder).")
    Path directory = Path.of("");

    @Option(
            names = "--reports",
            paramLabel = "DIR",
            description = "Where the reports and the forks go (default: ${DEFAULT-VALUE}).")
    Path reports = Path.of("warptally-report");

    @Option(names = "--no-counters", description = "Do not add gpu-counters or, without a GPU, cpu-counters.")
    boolean noCounters;

    @Unmatched
    List<String> passedOn = new ArrayList<>();

    @Spec
    @Nullable
    CommandSpec spec;

    private final Terminal terminal;

    GateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> jmhOptions = AbOptions.jmhOptions(requireNonNull(spec));
        List<String> abOptions = passedOn.subList(0, passedOn.size() - jmhOptions.size());
        AbCommand early = ab(abOptions);
        early.output.check(List.of());
        try {
            // A slip in the options should not wait for two builds.
            if (!early.arguments.isEmpty() || !early.by.isEmpty()) {
                throw new InputException("gate takes no jars and no --by. JMH's options go after --.");
            }
            early.gates.rules();
            early.running.check(jmhOptions);
            clearForks(early.running.shard);
            return buildAndRun(abOptions, jmhOptions);
        } catch (InputException | IOException e) {
            // Otherwise the pull request would go on showing the report of an earlier commit.
            return deliver(early, List.of(), Terminal.cause(e).lines().toList());
        }
    }

    private int buildAndRun(List<String> abOptions, List<String> jmhOptions) throws IOException, InterruptedException {
        var recipe = new Recipe(build, jar);
        Path folder = directory.toAbsolutePath();
        try (BaseTree tree = BaseTree.checkOut(folder, base, terminal::say)) {
            terminal.say("Building head in " + folder + ".");
            Path headJar = recipe.build(Ab.HEAD, folder.toRealPath());
            terminal.say("Building base, which is " + tree.commit() + ".");
            Path baseFolder = tree.folder();
            Path baseJar;
            try {
                baseJar = recipe.build(Ab.BASE, baseFolder);
            } catch (InputException e) {
                if (!tree.predatesJmh()) {
                    throw e;
                }
                return deliver(
                        ab(abOptions), List.of("Base has no benchmarks yet, so nothing was compared."), List.of());
            }
            return run(abOptions, baseJar, headJar, jmhOptions);
        }
    }

    private int run(List<String> abOptions, Path baseJar, Path headJar, List<String> jmhOptions)
            throws IOException, InterruptedException {
        AbCommand ab = ab(Stream.of(abOptions, List.of(baseJar.toString(), headJar.toString(), "--"), jmhOptions)
                .flatMap(List::stream)
                .toList());
        ab.running.profiling.noCounters = noCounters;
        return ab.call();
    }

    private AbCommand ab(List<String> arguments) {
        var ab = new AbCommand(terminal);
        Warptally.configure(new CommandLine(ab), terminal).parseArgs(arguments.toArray(String[]::new));
        REPORTS.forEach(name -> ab.output.targets.files.add(reports.resolve(name)));
        ab.output.targets.files.add(Targets.STANDARD);
        if (ab.running.out == null) {
            ab.running.out = forks();
        }
        return ab;
    }

    private Path forks() {
        return reports.resolve("forks");
    }

    /** An earlier run's are of other jars. A folder of that name that ab did not make is left alone. */
    private void clearForks(@Nullable String shard) throws IOException {
        Path own = shard == null ? forks() : forks().resolve(Shard.parse(shard).folderName());
        if (AbFolders.isOne(own)) {
            PathUtils.deleteDirectory(own);
        }
    }

    private int deliver(AbCommand ab, List<String> notes, List<String> problems) throws IOException {
        return ab.output.deliver(new Report(Report.Kind.COMPARISON, List.of(), notes, problems), terminal);
    }
}
