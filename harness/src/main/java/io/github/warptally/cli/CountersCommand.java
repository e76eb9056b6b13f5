package io.github.warptally.cli;

import io.github.warptally.metric.Offer;
import io.github.warptally.report.MachineReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists what can be counted. */
@Command(
        description =
                "List and search what can be counted here. A search also covers CUPTI's thousands of own counters.")
final class CountersCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILTER", description = "Words that a counter's name or description must all hold.")
    List<String> filter = new ArrayList<>();

    @Option(
            names = "--chip",
            paramLabel = "CHIP",
            description = "List a chip's, such as GH100 or gfx90a. It needs no GPU.")
    @Nullable
    String chip;

    @Mixin
    final MachineOptions options = new MachineOptions();

    private final Terminal terminal;

    CountersCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        List<String> words = filter.stream()
                .flatMap(text -> Stream.of(text.toLowerCase(Locale.ROOT).split("\\s+")))
                .toList();
        List<Offer> offers = options.machine().offers(chip, words);
        terminal.print(out -> {
            if (options.form == MachineOptions.Form.JSON) {
                MachineReport.offersAsJson(offers, out);
            } else {
                MachineReport.offers(offers, out);
            }
        });
        if (offers.isEmpty()) {
            terminal.say("No counter matches '" + String.join(" ", filter) + "'.");
        }
        return Warptally.PASSED;
    }
}
