package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.launch.BenchmarkJava;
import io.github.warptally.launch.ClassPath;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.launch.StockRun;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a build that knows nothing of warptally with counters. */
@Command(
        customSynopsis = "warptally run [OPTIONS] TARGET [-- JMH-OPTIONS]",
        description = "Run a jar or a class path of benchmarks as JMH would, with warptally's profilers added.",
        footer = "%nExits with JMH's code, or with 2 if JMH could not be started.")
final class RunCommand implements Callable<Integer> {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Mixin
    final Profiling profiling = new Profiling();

    @Spec
    @Nullable
    CommandSpec spec;

    private final Terminal terminal;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> words = AbOptions.jmhOptions(requireNonNull(spec));
        if (arguments.size() - words.size() != 1) {
            throw new InputException("run takes one jar or class path. JMH's options go after --.");
        }
        JmhOptions options = JmhOptions.of(words);
        return new StockRun(ClassPath.parse(arguments.getFirst()), options, profiling.choose(options))
                .on(BenchmarkJava.of(options, terminal.environment()), terminal::say);
    }
}
