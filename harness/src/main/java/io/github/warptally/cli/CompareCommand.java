package io.github.warptally.cli;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Compares two runs. */
@Command(
        description = "Say whether HEAD is slower than BASE, by how much, and why.",
        footer = "%nExits with 0 if it passed, 1 on a regression, and 2 if anything prevented a verdict.")
final class CompareCommand implements Callable<Integer> {
    @Parameters(
            arity = "2",
            paramLabel = "BASE HEAD",
            hideParamSyntax = true,
            description = "Each is a result file of JMH's, or a folder of them.")
    List<Path> sides = new ArrayList<>();

    @Mixin
    final Gates gates = new Gates();

    @Mixin
    final Output output = new Output();

    private final Terminal terminal;

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (sides.size() != 2) {
            throw new InputException("compare takes two sides. Put the files of each in a folder.");
        }
        Rules rules = gates.rules();
        output.check(sides);
        var head = CompletableFuture.supplyAsync(
                () -> Run.read(List.of(sides.getLast())),
                task -> Thread.ofPlatform().daemon().start(task));
        Run base = Run.read(List.of(sides.getFirst()));
        return output.deliver(Comparison.of(base, head.join(), rules), terminal);
    }
}
