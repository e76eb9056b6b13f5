package io.github.warptally.cli;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.Run;
import io.github.warptally.run.Compared;
import io.github.warptally.run.Shards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Compares two runs, or merges the shards of an {@code ab}. */
@Command(
        customSynopsis = {"warptally compare [OPTIONS] BASE HEAD", "       warptally compare [OPTIONS] AB-FOLDER..."},
        description = "Say whether HEAD is slower than BASE, by how much, and why.",
        footer = "%nExits with 0 if it passed, 1 on a regression, and 2 if anything prevented a verdict.")
final class CompareCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = {
                "BASE and HEAD are each a result file of JMH's, or a folder of them.",
                "An AB-FOLDER holds what ab or its shards wrote, and is judged with ab's threshold and gates."
            })
    List<Path> paths = new ArrayList<>();

    @Mixin
    final Gates gates = new Gates();

    @Mixin
    final Output output = new Output();

    private final Terminal terminal;

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Rules rules = gates.rules();
        Report report = switch (Compared.of(paths)) {
            case Compared.Sides sides -> compare(sides, rules);
            case Compared.Folders folders -> merge(Shards.read(folders.all()), rules);
        };
        return output.deliver(report, terminal);
    }

    private Report compare(Compared.Sides sides, Rules rules) throws IOException {
        output.check(List.of(sides.base(), sides.head()));
        var head = CompletableFuture.supplyAsync(
                () -> Run.read(List.of(sides.head())),
                task -> Thread.ofPlatform().daemon().start(task));
        Run base = Run.read(List.of(sides.base()));
        return Comparison.of(base, head.join(), rules).with(sides.notes());
    }

    private Report merge(Shards shards, Rules given) throws IOException, InterruptedException {
        output.check(shards.inputs());
        Rules rules = gates.over(shards.rules());
        return shards.judge(rules)
                .with(rules.equals(given) ? List.of() : List.of("Judged with ab's options: " + Gates.text(rules)));
    }
}
