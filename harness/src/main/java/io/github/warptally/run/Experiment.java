package io.github.warptally.run;

import io.github.warptally.launch.JmhOptions;
import io.github.warptally.result.InputException;
import java.util.List;
import java.util.OptionalInt;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** What to run: two builds, or the variants of one, with the user's options for JMH. */
public record Experiment(List<Build> builds, JmhOptions jmhOptions) {
    /** Throws if JMH would refuse the options, or if they clash with running fork by fork. */
    public static OptionalInt forksAskedFor(JmhOptions given) {
        CommandLineOptions options = given.parsed();
        if (options.getResult().hasValue()
                || options.getOutput().hasValue()
                || options.getResultFormat().orElse(ResultFormatType.JSON) != ResultFormatType.JSON) {
            throw new InputException(
                    "JMH's -rf, -rff and -o do not apply: ab keeps each fork's JSON and log in --out.");
        }
        if (given.asksForHelp()) {
            throw new InputException("For JMH's help and lists, use warptally run.");
        }
        if (options.getWarmupMode().hasValue() && options.getWarmupMode().get().isBulk()) {
            throw new InputException(
                    "JMH's bulk warm-up needs all benchmarks in one run. Name them with -wmb instead.");
        }
        if (options.getForkCount().orElse(1) == 0) {
            throw new InputException("ab compares forks, so -f 0 leaves it nothing to compare.");
        }
        return options.getForkCount().hasValue()
                ? OptionalInt.of(options.getForkCount().get())
                : OptionalInt.empty();
    }

    public JmhOptions optionsOf(Build build) {
        return jmhOptions.over(build.jmhOptions());
    }
}
