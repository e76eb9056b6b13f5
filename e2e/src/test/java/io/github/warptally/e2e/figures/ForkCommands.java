package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The time of the commands that run forks, and of cpu-counters, beside bare JMH with as many forks. */
final class ForkCommands {
    private static final String BENCHMARK = "e2e.workload.Paced -p variant=a -wi 0 -i 2";
    private static final String OPTIONS = " --no-counters --explain-time 0 --out forks -- " + BENCHMARK;

    private ForkCommands() {}

    static void measure() throws IOException {
        Figures.printHeader("Command", "Input", "Forks", "Elapsed, s", "Bare JMH, s", "Processor, s", "Bare JMH, s");
        for (boolean large : List.of(false, true)) {
            jars(large ? 2_000 : 0, large ? 25_000 : 0);
        }
        for (boolean large : List.of(false, true)) {
            repository(large ? 50_000 : 100, large ? 64 : 4);
        }
    }

    private static void jars(int benchmarks, int entries) throws IOException {
        Cli cli = Cli.beside(Figures.JMH);
        MadeUpProject.jar(cli, "base.jar", benchmarks, entries, false);
        MadeUpProject.jar(cli, "head.jar", benchmarks, entries, true);
        Path jar = cli.folder().resolve("head.jar");
        String input = "A jar of %.0f MB, with %,d further benchmarks".formatted(Files.size(jar) / 1e6, benchmarks);
        print(
                "run",
                input,
                1,
                Timing.of(cli.process("run --no-counters head.jar -- -f 1 " + BENCHMARK), 0),
                jar.toString());
        // It plans for all of the benchmarks, and runs one.
        Timing ab = Timing.of(
                cli.process("ab base.jar head.jar --shard 1/" + (benchmarks + 1) + OPTIONS + " demo.Suite"), 1);
        print("ab --shard", input, forks(cli), ab, jar.toString());
    }

    private static void repository(int files, int commits) throws IOException {
        Cli cli = Cli.beside(Figures.JMH);
        MadeUpProject.repository(cli.folder(), files, commits);
        String building = " --build true --class-path classes:" + Jmh.CLASS_PATH + OPTIONS;
        String classPath = cli.folder().resolve("classes") + ":" + Jmh.CLASS_PATH;
        String input = "%,d files, a fifth of them on the class path".formatted(files);

        Timing gate = Timing.of(cli.process("gate --base first" + building), 1);
        int gateForks = forks(cli);
        print("gate", input, gateForks, gate, classPath);
        Timing bisect = Timing.of(cli.process("bisect first HEAD" + building), 0);
        print("bisect", "The same in " + commits + " commits", forks(cli) - gateForks, bisect, classPath);
    }

    /** Each leaves a log. */
    private static int forks(Cli cli) throws IOException {
        try (Stream<Path> files = Files.walk(cli.folder().resolve("forks"))) {
            return (int) files.filter(file -> file.getParent().endsWith("logs")).count();
        }
    }

    private static void print(String command, String input, int forks, Timing timing, String classPath) {
        Timing bare = jmh(Figures.JMH.onlyIn(classPath), BENCHMARK + " -f " + forks);
        Figures.printRow(
                "`" + command + "`",
                input,
                forks,
                timing.elapsedText(),
                bare.elapsedText(),
                timing.processorText(),
                bare.processorText());
    }

    static void measureProfiler() {
        Figures.printHeader("JMH's options", "Counted, s", "Bare, s");
        for (String options : List.of(
                "-f 1 -i 5 -r 100ms -t 1",
                "-f 1 -i 5 -r 100ms -t 200",
                "-f 1 -i 500 -r 1ms",
                "-f 1 -i 2000 -bm ss",
                "-f 20 -i 1 -r 10ms")) {
            String arguments = "Host.asleep -wi 0 " + options;
            Figures.printRow(
                    "`" + options + "`",
                    jmh(Figures.JMH, arguments + " -prof cpu-counters").elapsedText(),
                    jmh(Figures.JMH, arguments).elapsedText());
        }
    }

    private static Timing jmh(Jmh jmh, String arguments) {
        return Timing.of(jmh.process("org.openjdk.jmh.Main", List.of((arguments + " -foe true").split(" "))), 0);
    }
}
