package io.github.warptally.cli;

import io.github.warptally.bisect.Comparer;
import io.github.warptally.compare.Report;
import io.github.warptally.project.Builder;
import io.github.warptally.project.Commit;
import io.github.warptally.project.Tree;
import io.github.warptally.run.Ab;
import io.github.warptally.run.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Runs {@code ab} on commits, which it builds when they are first needed. */
final class CommitComparer implements Comparer {

    private final CommitsCommand command;
    private final Builder builder;
    private final Path forks;
    private final String explainTime;
    private final Set<Commit> checkedOut = new HashSet<>();
    private final Map<Commit, Build> built = new HashMap<>();

    CommitComparer(CommitsCommand command, Builder builder, Path forks) {
        this.command = command;
        this.builder = builder;
        this.forks = forks;
        this.explainTime = command.ab.explainTime;
    }

    @Override
    public Report compare(Commit base, Commit head, List<String> jmhOptions, Step step, int attempt)
            throws IOException, InterruptedException {
        List<Build> sides = List.of(side(Ab.BASE, base), side(Ab.HEAD, head));
        AbOptions ab = command.ab;
        ab.out = forks.resolve(
                base.shortHash() + "-" + head.shortHash() + "-" + step.name().toLowerCase(Locale.ROOT) + attempt);
        // Only the last comparison is shown.
        ab.explainTime = step == Step.CONFIRM ? explainTime : "0";
        return ab.run(sides, jmhOptions, command.gates.rules(), command.terminal);
    }

    private Build side(String name, Commit commit) throws IOException, InterruptedException {
        Build made = built.get(commit);
        if (made == null) {
            command.terminal.say("Building " + commit + ".");
            Path log =
                    Files.createDirectories(command.reports().resolve("builds")).resolve(commit.shortHash() + ".log");
            Files.deleteIfExists(log);
            checkedOut.add(commit);
            Tree tree = builder.checkOut(commit.shortHash(), commit);
            made = command.side(
                    name,
                    tree,
                    builder.build(commit.shortHash(), tree, ProcessBuilder.Redirect.appendTo(log.toFile())));
            built.put(commit, made);
        }
        return new Build(name, made.classPath(), made.workingFolder(), made.tree(), made.jmhOptions());
    }

    @Override
    public void keepOnly(Collection<Commit> commits) throws IOException, InterruptedException {
        for (Commit commit : List.copyOf(checkedOut)) {
            if (!commits.contains(commit)) {
                builder.remove(commit.shortHash());
                checkedOut.remove(commit);
                built.remove(commit);
            }
        }
    }
}
