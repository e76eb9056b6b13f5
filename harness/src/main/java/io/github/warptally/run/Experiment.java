package io.github.warptally.run;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.OptionalInt;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** What to run: two builds, or the variants of one, with JMH's options. */
public record Experiment(List<Build> builds, List<String> jmhOptions) {
    /** Throws if JMH would refuse the options, or if they clash with running fork by fork. */
    public OptionalInt forksAskedFor() {
        CommandLineOptions options;
        try {
            options = new CommandLineOptions(jmhOptions.toArray(String[]::new));
        } catch (CommandLineOptionException e) {
            throw new InputException("JMH's options: " + e.getMessage());
        }
        if (options.getResult().hasValue()
                || options.getOutput().hasValue()
                || options.getResultFormat().orElse(ResultFormatType.JSON) != ResultFormatType.JSON) {
            throw new InputException(
                    "JMH's -rf, -rff and -o do not apply: ab keeps each fork's JSON and log in --out.");
        }
        if (options.shouldHelp()
                || options.shouldList()
                || options.shouldListWithParams()
                || options.shouldListProfilers()
                || options.shouldListResultFormats()) {
            throw new InputException("For JMH's help and lists, run the jar itself.");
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

    /** Differs between any two experiments whose forks must not be mixed. */
    String fingerprint() throws IOException {
        MessageDigest digest = Sha256.start();
        for (Build build : builds) {
            try (var jar = new DigestInputStream(Files.newInputStream(build.jar()), digest)) {
                jar.transferTo(OutputStream.nullOutputStream());
            }
        }
        return Sha256.finish(digest, Runtime.version() + "\0" + String.join("\0", jmhOptions));
    }

    String optionsDigest() {
        return Sha256.of(String.join("\0", jmhOptions));
    }
}
