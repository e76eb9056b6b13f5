package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Report;
import io.github.warptally.project.Benchmarks;
import io.github.warptally.project.LockFile;
import io.github.warptally.project.Tree;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that builds commits and compares them. Its folder of reports never shows an earlier run's. */
abstract class CommitsCommand implements Callable<Integer> {
    private static final List<String> REPORTS = List.of("report.html", "report.md", "report.json", "junit.xml");
    private static final String LOCK = ".warptally.lock";

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Mixin
    final BuildOptions building = new BuildOptions();

    @Mixin
    final AbOptions ab = new AbOptions();

    @Mixin
    final Gates gates = new Gates();

    @Mixin
    final Output output = new Output();

    final Terminal terminal;

    private @Nullable CommandSpec spec;

    CommitsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** A slip in the options must replace the old reports too, so picocli leaves it for the command to tell. */
    @Spec
    void setSpec(CommandSpec command) {
        spec = command;
        command.parser().collectErrors(true);
    }

    abstract Path reports();

    /** Takes the arguments before "--" and those after it, and returns the exit code. */
    abstract int run(List<String> operands, List<String> jmhOptions) throws IOException, InterruptedException;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path reports = reports();
        if (!Files.exists(reports)) {
            // Licence checks and release plugins would otherwise fail head's build over the reports.
            Files.writeString(Files.createDirectories(reports).resolve(".gitignore"), "*\n");
        }
        if (!Files.isDirectory(reports)) {
            throw new InputException(reports + " is a file. --reports names a folder.");
        }
        try (var _ = LockFile.take(reports.resolve(LOCK), reports)) {
            REPORTS.forEach(name -> output.targets.files.add(reports.resolve(name)));
            output.targets.files.add(Targets.STANDARD);
            for (Path file : output.targets.files) {
                if (!file.equals(Targets.STANDARD) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    Files.delete(file);
                }
            }
            output.check(List.of());
            try {
                return checkAndRun();
            } catch (InputException | IOException e) {
                return deliver(List.of(), Terminal.cause(e).lines().toList());
            }
        }
    }

    private int checkAndRun() throws IOException, InterruptedException {
        CommandSpec command = requireNonNull(spec);
        // A slip in the options should not wait for two builds.
        List<Exception> slips = command.commandLine().getParseResult().errors();
        if (!slips.isEmpty()) {
            throw new InputException(slips.getFirst().getMessage() + ". See warptally " + command.name() + " --help.");
        }
        List<String> jmhOptions = AbOptions.jmhOptions(command);
        gates.check();
        ab.check(jmhOptions);
        ab.replaceForks = ab.out == null;
        if (ab.out == null) {
            ab.out = reports().resolve("forks");
        }
        return run(arguments.subList(0, arguments.size() - jmhOptions.size()), jmhOptions);
    }

    /** What this command writes must not count as a change to a tree that holds it. */
    Build side(String name, Tree tree, Benchmarks benchmarks) throws IOException, InterruptedException {
        List<Path> written = new ArrayList<>();
        Stream<Path> files = Stream.concat(
                output.targets.files.stream(),
                Stream.of(
                        output.summary,
                        ab.out,
                        reports().resolve(LOCK),
                        reports().resolve(".gitignore")));
        Stream<Path> redirected =
                Stream.of("/dev/stdout", "/dev/stderr").map(Path::of).filter(Files::isRegularFile);
        for (Path path : Stream.concat(files.filter(Objects::nonNull).filter(Files::exists), redirected)
                .toList()) {
            written.add(path.toFile().getCanonicalFile().toPath());
        }
        return Build.inTree(
                name, benchmarks.classPath(), benchmarks.runFolder(), tree.digest(written), benchmarks.jmhOptions());
    }

    /** A report on a run that compared nothing. */
    int deliver(List<String> notes, List<String> problems) throws IOException {
        return output.deliver(new Report(Report.Kind.COMPARISON, List.of(), notes, problems), terminal);
    }
}
