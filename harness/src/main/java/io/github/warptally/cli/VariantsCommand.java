package io.github.warptally.cli;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Ranking;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Ranks the variants of one run. */
@Command(description = "Rank the variants of one run, for each set of the other parameters.")
final class VariantsCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A result file of JMH's, or a folder of them.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--by",
            required = true,
            paramLabel = "PARAM",
            description = "The parameter that names the variant, or 'method'. Repeat it or use commas for several.")
    List<String> by = new ArrayList<>();

    @Option(
            names = "--baseline",
            paramLabel = "VARIANT",
            description = "What the others are held against (default: the first).")
    @Nullable
    String baseline;

    @Mixin
    final TimeOptions time = new TimeOptions();

    @Mixin
    final Output output = new Output();

    private final Terminal terminal;

    VariantsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Rules rules = time.rankingRules();
        output.check(files);
        return output.deliver(Ranking.of(Run.read(files), new Axis(by, baseline), rules), terminal);
    }
}
