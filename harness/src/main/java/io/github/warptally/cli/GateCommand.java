package io.github.warptally.cli;

import static java.lang.ProcessBuilder.Redirect.INHERIT;

import io.github.warptally.project.Benchmarks;
import io.github.warptally.project.Builder;
import io.github.warptally.project.Commit;
import io.github.warptally.project.Recipe;
import io.github.warptally.project.Repository;
import io.github.warptally.project.Tree;
import io.github.warptally.result.InputException;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Builds both sides of a change, and hands them to {@code ab}. */
@Command(
        customSynopsis = "warptally gate --base COMMIT [OPTIONS] [-- JMH-OPTIONS]",
        description =
                "Build the working tree and its base, run ab on them with counters, and write the reports for CI.",
        footer = "%nExits with 0 if it passed, 1 on a regression, and 2 if it is undecided or anything prevented a"
                + " verdict. After an interruption, the same command resumes.")
final class GateCommand extends CommitsCommand {
    @Option(names = "--base", paramLabel = "COMMIT", description = "What to compare with.")
    @Nullable
    String base;

    @Option(
            names = "--reports",
            paramLabel = "DIR",
            description = "Where the reports and the forks go (default: ${DEFAULT-VALUE}).")
    Path reports = Path.of("warptally-report");

    GateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Path reports() {
        return reports;
    }

    @Override
    int run(List<String> operands, List<String> jmhOptions) throws IOException, InterruptedException {
        if (base == null || !operands.isEmpty()) {
            throw new InputException("gate takes --base COMMIT, and no jars. JMH's options go after --.");
        }
        Recipe recipe = building.recipe();
        Repository repository = Repository.around(building.directory);
        Commit baseCommit = repository.commit("The base", base);
        output.baseCommit = baseCommit.shortHash();
        output.headCommit = repository.commit("The commit", "HEAD").shortHash()
                + (repository.hasChanges() ? " with uncommitted changes" : "");
        try (var builder = new Builder(repository, recipe, terminal.environment(), terminal::say)) {
            Tree headTree = repository.workingTree();
            Tree baseTree = builder.checkOut(Ab.BASE, baseCommit);
            gates.readPolicies(baseTree.buildFolder(), headTree.buildFolder());

            terminal.say("Building head in " + headTree.buildFolder() + ".");
            Benchmarks inHead = builder.build(Ab.HEAD, headTree, INHERIT);
            output.notes.addAll(inHead.notes());
            Build head = side(Ab.HEAD, headTree, inHead);

            terminal.say("Building base, which is " + baseCommit + ".");
            Build built;
            try {
                built = side(Ab.BASE, baseTree, builder.build(Ab.BASE, baseTree, INHERIT));
            } catch (InputException e) {
                if (baseTree.mentionsJmh() || !headTree.mentionsJmh()) {
                    throw e;
                }
                return deliver(List.of("Base has no benchmarks yet, so nothing was compared."), List.of());
            }
            return output.deliver(ab.run(List.of(built, head), jmhOptions, gates.rules(), terminal), terminal);
        }
    }
}
