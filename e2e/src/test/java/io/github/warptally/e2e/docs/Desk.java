package io.github.warptally.e2e.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openjdk.jmh.util.Optional.none;

import io.github.warptally.e2e.QuickJvms;
import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Optional;

/** A folder with the files that the manual's commands name, and with warptally and Java 25 on PATH. */
record Desk(Cli cli) {
    static final Path ROOT = Jmh.TARGET.resolve("../..").normalize();

    private static final List<String> JARS = List.of("benchmarks.jar", "base.jar", "head.jar");
    private static final List<String> RESULTS = List.of("result.json", "jmh-result.json", "base.json", "head.json");
    private static final List<String> BENCHMARKS = List.of("Pages", "Saxpy.saxpy", "Transpose");

    /** One real run, whose jar and result are copied to every desk. */
    static Outcome measure() throws IOException {
        Desk desk = empty();
        String list = BENCHMARKS.stream().map(Desk::quickLesson).collect(joining("\n"));
        desk.cli.build(JARS.getFirst(), Map.of("META-INF/BenchmarkList", list.getBytes(UTF_8)));
        Outcome run = desk.run("java -jar benchmarks.jar Pages -f 2 -prof cpu-counters -rf json");
        assertThat(run.rows()).hasSize(2);
        return run;
    }

    static Desk with(Outcome measured) throws IOException {
        Path result = measured.folder().resolve("jmh-result.json");
        Desk desk = empty();
        for (String name : JARS) {
            Files.copy(
                    measured.folder().resolve(JARS.getFirst()),
                    desk.cli.folder().resolve(name));
        }
        // Otherwise the noise of iterations this short would keep ab going for twenty forks.
        Files.writeString(desk.cli.folder().resolve("warptally.toml"), "threshold = '1000%'");
        for (String name : RESULTS) {
            Files.copy(result, desk.cli.folder().resolve(name));
        }
        Path nightly = Files.createDirectory(desk.cli.folder().resolve("nightly"));
        for (String day : List.of("2027-01-01", "2027-01-02")) {
            Files.copy(result, nightly.resolve(day + ".json"));
        }
        return desk;
    }

    private static Desk empty() throws IOException {
        var cli = QuickJvms.beside(
                Jmh.onThisMachine().with("CUDA_VISIBLE_DEVICES", "-1").with("GITHUB_STEP_SUMMARY", "summary.md"));
        String papi = System.getProperty("warptally.test.papi");
        cli = papi == null ? cli : cli.with("PAPI_DIR", papi);
        Files.createSymbolicLink(cli.folder().resolve("warptally"), ROOT.resolve("warptally"));
        return new Desk(cli);
    }

    /** The CPU's lesson under another name and with short iterations, so that a command needs no change to be quick. */
    private static String quickLesson(String name) {
        Optional<TimeValue> time = Optional.of(TimeValue.milliseconds(20));
        return new BenchmarkListEntry(
                        "example." + name,
                        "io.github.warptally.samples.jmh_generated.Lesson6Pages_pages_jmhTest",
                        "pages",
                        Mode.AverageTime,
                        /* threads= */ none(),
                        /* threadGroups= */ new int[] {1},
                        /* threadGroupLabels= */ none(),
                        /* warmupIterations= */ Optional.of(1),
                        /* warmupTime= */ time,
                        /* warmupBatchSize= */ none(),
                        /* measurementIterations= */ Optional.of(3),
                        /* measurementTime= */ time,
                        /* measurementBatchSize= */ none(),
                        /* forks= */ Optional.of(1),
                        /* warmupForks= */ none(),
                        /* jvm= */ none(),
                        /* jvmArgs= */ none(),
                        /* jvmArgsPrepend= */ none(),
                        /* jvmArgsAppend= */ none(),
                        /* params= */ Optional.of(Map.of(
                                "variant",
                                name.startsWith("Saxpy") ? new String[] {"fresh"} : new String[] {"reused", "fresh"})),
                        /* tu= */ Optional.of(TimeUnit.MICROSECONDS),
                        /* opsPerInv= */ none(),
                        /* timeout= */ none())
                .toLine();
    }

    Outcome run(String command) {
        // Only "wait" tells of a failure inside <(...).
        var builder = new ProcessBuilder("bash", "-eo", "pipefail", "-c", command + "\nwait $!")
                .directory(cli.folder().toFile());
        builder.environment().putAll(cli.environment());
        String path = Stream.of(cli.folder(), Jmh.onThisMachine().java().getParent(), System.getenv("PATH"))
                .map(String::valueOf)
                .collect(joining(":"));
        builder.environment().put("PATH", path);
        return Outcome.of(builder);
    }
}
