package io.github.warptally.cli;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.Key;
import io.github.warptally.result.Run;
import io.github.warptally.run.CompareInputs;
import io.github.warptally.run.Shards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares two runs, or merges the shards of an {@code ab}. */
@Command(
        customSynopsis = {"warptally compare [OPTIONS] BASE HEAD", "       warptally compare [OPTIONS] AB-FOLDER..."},
        description = "Say whether HEAD is slower than BASE, by how much, and why.",
        footer = "%nExits with 0 if everything was judged and passed, 1 on a regression, and 2 if it is undecided.")
final class CompareCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = {
                "BASE and HEAD are each a result file of JMH's, or a folder of them.",
                "An AB-FOLDER holds what ab or its shards wrote, and is judged with ab's rules."
            })
    List<Path> paths = new ArrayList<>();

    @Mixin
    final Gates gates = new Gates();

    @Mixin
    final Output output = new Output();

    @Option(names = "--base-commit", paramLabel = "TEXT", description = "What the report calls base.")
    String baseCommit = "";

    @Option(names = "--head-commit", paramLabel = "TEXT", description = "What the report calls head.")
    String headCommit = "";

    private final Terminal terminal;

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        gates.check();
        Report report = switch (CompareInputs.of(paths)) {
            case CompareInputs.Sides sides -> compare(sides);
            case CompareInputs.Folders folders -> merge(Shards.read(folders.all()));
        };
        output.baseCommit = baseCommit;
        output.headCommit = headCommit;
        return output.deliver(report, terminal);
    }

    private Report compare(CompareInputs.Sides sides) throws IOException {
        Rules rules = gates.rules();
        output.check(List.of(sides.base(), sides.head()));
        var head = CompletableFuture.supplyAsync(
                () -> Run.read(List.of(sides.head())),
                task -> Thread.ofPlatform().daemon().start(task));
        Run base = Run.read(List.of(sides.base()));
        return patternsChecked(Comparison.of(base, head.join(), rules), rules).with(sides.notes());
    }

    private Report merge(Shards shards) throws IOException, InterruptedException {
        output.check(shards.inputs());
        Rules rules = gates.over(shards.rules());
        Report report = shards.judge(rules);
        String inherited = gates.inherited(rules);
        // ab held its own policy against the whole suite, of which the folder may have a part.
        return (rules.policy().equals(shards.rules().policy()) ? report : patternsChecked(report, rules))
                .with(inherited.isEmpty() ? List.of() : List.of("Judged with ab's options: " + inherited));
    }

    /** A benchmark that crashed is missing from its file, so both sides together stand for the suite. */
    private static Report patternsChecked(Report report, Rules rules) {
        List<Key> suite = report.rows().stream().map(Row::key).toList();
        return report.with(rules.checkPatterns(suite, suite));
    }
}
