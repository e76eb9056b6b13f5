package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Paced;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AbIT {
    /** Far above what a busy machine does to a sleep. */
    private static final String AB =
            "ab --explain-time 0 --threshold 100% --no-counters --out out --output report.json ";

    private static final String ONE = "base head -- Paced -p variant=c";

    private final Cli cli = Cli.beside(Jmh.onThisMachine());

    private List<String> journal() throws IOException {
        Path journal = cli.folder().resolve(Paced.JOURNAL);
        return Files.exists(journal) ? Files.readAllLines(journal) : List.of();
    }

    private static List<String> verdicts(Outcome run, String file) {
        return run.json(file)
                .get("benchmarks")
                .valueStream()
                .map(row -> row.at("/params/variant").asText() + " "
                        + row.get("verdict").asText())
                .toList();
    }

    private List<ProcessHandle> leftOver() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info()
                        .commandLine()
                        .orElse("")
                        .contains(cli.folder().toString()))
                .toList();
    }

    private static void signal(String name, long pid) {
        assertThat(Needs.works("bash", "-c", "kill -" + name + " " + pid)).isTrue();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < 1200 && !condition.call(); i++) {
            Thread.sleep(50);
        }
        assertThat(condition.call()).isTrue();
    }

    @Test
    void alternatesTheBuildsAndLeavesJsonThatCompareReads() throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=100");

        Outcome run = cli.run(AB + "--max-forks 3 base head -- Paced");

        assertThat(run.status()).as(run.console()).isEqualTo(1);
        assertThat(verdicts(run, "report.json"))
                .hasSize(2)
                .startsWith("a,b regression")
                .doesNotContain("c d regression");
        assertThat(journal())
                .containsExactly(
                        "base a,b",
                        "head a,b",
                        "head c d",
                        "base c d",
                        "head a,b",
                        "base a,b",
                        "base c d",
                        "head c d",
                        "base a,b",
                        "head a,b",
                        "head c d",
                        "base c d");
        assertThat(run.console()).containsPattern("about 0:00:\\d\\d left] fork 2, head: Paced.sleep");
        assertThat(cli.run("compare out/base out/head --output again.json").status())
                .isEqualTo(1);
        assertThat(run.json("again.json").at("/benchmarks/0/head/forks").asInt())
                .isEqualTo(3);
        assertThat(run.json("again.json")).isEqualTo(run.json("report.json"));

        Files.delete(cli.folder().resolve("out/experiment.properties"));
        Outcome repeated = cli.run(AB + "--max-forks 3 base head -- Paced");
        assertThat(repeated.status()).isEqualTo(1);
        assertThat(repeated.console()).contains("Reusing the forks in out");
        assertThat(journal()).hasSize(12);
        assertThat(cli.run(AB + "head base -- Paced").console()).contains("holds forks of other jars");
    }

    @Test
    void shardsOfJarsThatEachMachineBuiltRunAtOnceAndMerge() throws Exception {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=100");
        String ab = "ab --threshold 100% --no-counters --max-forks 3 --out out --shard ";
        try (FileSystem jar = FileSystems.newFileSystem(
                Files.copy(cli.folder().resolve("head"), cli.folder().resolve("rebuilt")))) {
            Files.setLastModifiedTime(jar.getPath("pace.properties"), FileTime.fromMillis(0));
        }

        Process first = cli.process(ab + "1/3 base head -- Paced")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Outcome second = cli.run(ab + "2/3 base rebuilt -- Paced");

        assertThat(first.waitFor()).isEqualTo(1);
        assertThat(second.status()).as(second.console()).isZero();
        assertThat(second.console()).contains("Shard 2/3 has 1 of 2 benchmarks").doesNotContain("a,b");
        assertThat(cli.run("compare out").console()).contains("A shard is missing: 3/3");

        assertThat(cli.run(ab + "3/3 base base -- Paced").status()).isZero();
        assertThat(cli.run("compare out").console()).contains("the content of the head jar");

        assertThat(cli.run(ab + "3/3 base head -- Paced").status()).isZero();
        Outcome merged = cli.run("compare out --output merged.json");
        assertThat(merged.status()).as(merged.console()).isEqualTo(1);
        assertThat(verdicts(merged, "merged.json")).hasSize(2).startsWith("a,b regression");
        assertThat(journal()).hasSize(12);
    }

    @Test
    void ranksTheVariantsOfOneBuild() throws IOException {
        cli.thinPaced("one", "a=100");

        Outcome run = cli.run(AB + "--by variant one -- Paced");

        assertThat(run.status()).as(run.console()).isZero();
        assertThat(verdicts(run, "report.json")).containsExactly("c d improvement", "a,b same");
        assertThat(journal()).startsWith("one a,b", "one c d", "one c d", "one a,b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "host", "KILL", "both"})
    void anInterruptionLeavesNoProcessAndTheSameCommandResumes(String how) throws Exception {
        cli.thinPaced("base");
        cli.thinPaced("head");
        String command = AB + "--max-forks 2 " + ONE;
        Files.writeString(cli.folder().resolve(Paced.HANG_AT), "3");
        ProcessBuilder builder =
                cli.process(command).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // A build that runs in the background hands down an ignored SIGINT.
        builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        Process ab = builder.start();
        await(() -> journal().size() == 3);
        assertThat(leftOver()).as("two hosts and a fork").hasSize(3);
        if (how.equals("INT")) {
            assertThat(cli.run(command).console()).contains("Another warptally ab is running");
        }

        List<ProcessHandle> hosts = ab.children().toList();
        if (how.equals("both")) {
            // Stopped first, so that the hosts cannot see their parent go.
            hosts.forEach(host -> signal("STOP", host.pid()));
        }
        if (!how.equals("host")) {
            signal(how.equals("INT") ? "INT" : "KILL", ab.pid());
        }
        if (how.equals("host") || how.equals("both")) {
            hosts.forEach(ProcessHandle::destroyForcibly);
        }
        assertThat(ab.waitFor()).isGreaterThan(1);
        await(() -> leftOver().size() == (how.equals("both") ? 1 : 0));

        Outcome resumed = cli.run(command);
        assertThat(resumed.status()).as(resumed.console()).isZero();
        assertThat(journal()).containsExactly("base c", "head c", "head c", "head c", "base c");
        assertThat(leftOver()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"throw, The kernel is wrong", "exit, crashed in fork 1 of head"})
    void aBenchmarkThatCrashesNeverPasses(String pace, String cause) throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=" + pace);

        Outcome run = cli.run(AB + "--max-forks 2 base head -- Paced");

        assertThat(run.status()).as(run.console()).isEqualTo(2);
        assertThat(run.console()).contains("(variant=a,b) crashed", cause);
        assertThat(verdicts(run, "report.json")).singleElement().asString().startsWith("c d");
    }

    @Test
    void theTimeLimitEndsAForkThatHangs() throws Exception {
        cli.thinPaced("base");
        cli.thinPaced("head");
        Files.writeString(cli.folder().resolve(Paced.HANG_AT), "1");

        Outcome run = cli.run(AB + "--max-time 3s " + ONE);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.console()).contains("--max-time ran out");
        await(() -> leftOver().isEmpty());
        assertThat(cli.folder().resolve("tmp").toFile().list()).isSubsetOf("jmh.lock");
    }

    @Test
    void refusesWhatCannotRunWithTheCause() throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head");
        Files.writeString(cli.folder().resolve("text"), "not a jar");
        Map.of(
                        "base text",
                        "cannot be read as a jar",
                        "base head Paced",
                        "go after --",
                        "base head -- Absent",
                        "No benchmark matches",
                        "base head -- Paced -i many",
                        "JMH's options",
                        "base head -- Paced -rff x.json",
                        "do not apply",
                        "base head -- Paced -prof absent",
                        "JMH would not run",
                        "--gate gpu.warps=0% " + ONE,
                        "gpu.warps is missing")
                .forEach((arguments, words) -> {
                    Outcome run = cli.run("ab " + arguments);
                    assertThat(run.console()).contains(words).doesNotContain("\tat ", "fork 2");
                    assertThat(run.status()).isEqualTo(2);
                });
    }

    @Test
    void aChangedLibraryOrFileGetsNewForksAndTheOldOnesStay() throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("library");
        cli.thinJar("head", Map.of(), Path.of("library"));
        String command = AB + "--max-forks 2 " + ONE;
        assertThat(cli.run(command).status()).isZero();

        cli.thinPaced("library", "c=100");
        Outcome slower = cli.run(command);

        assertThat(slower.status()).as(slower.console()).isEqualTo(1);
        assertThat(slower.console())
                .contains("so new ones run", "out/earlier-1")
                .doesNotContain("Reusing");
        assertThat(cli.run("compare out/earlier-1").status()).isZero();
    }

    @Test
    void eachSideLoadsItsOwnFilesAndKeepsItsOwnRecordings() throws IOException {
        cli.thinPaced("one");
        for (String side : List.of("old", "new")) {
            Path folder = Files.createDirectory(cli.folder().resolve(side));
            Files.writeString(folder.resolve(Paced.KERNEL), side.equals("old") ? "10" : "100");
        }

        Outcome run = cli.run(AB + "--max-forks 2 --base-directory old --head-directory new one one"
                + " -- Paced -p variant=c -prof jfr:dir=D");

        assertThat(run.status()).as(run.console()).isEqualTo(1);
        try (Stream<Path> files = Files.walk(cli.folder().resolve("D"))) {
            assertThat(files.filter(file -> file.endsWith("profile.jfr"))).hasSize(4);
        }
    }

    @Test
    void identicalBuildsNeverFail() throws IOException {
        cli.thinPaced("base", "c=by-turns");
        Files.copy(cli.folder().resolve("base"), cli.folder().resolve("head"));

        Outcome run = cli.run(AB + "--max-forks 2 " + ONE);

        assertThat(run.status()).as(run.console()).isZero();
        JsonNode row = run.json("report.json").at("/benchmarks/0");
        assertThat(row.at("/head/score").asDouble())
                .isGreaterThan(2 * row.at("/base/score").asDouble());
        assertThat(run.console()).containsIgnoringCase("identical");
    }

    @Test
    void runAddsAProfilerAndMovesClassesThatAreTooNewToItsOwnJava() throws IOException {
        cli.thinPaced("one");
        Path old = Needs.oldJava();

        Outcome run = cli.with("JAVA_HOME", old.getParent().getParent().toString())
                .run("run one -- Paced -p variant=c -f 1 -rf json");

        assertThat(run.console())
                .contains(
                        "too new for " + old,
                        "# VM version: JDK " + Runtime.version().feature());
        assertThat(run.row().json().get("secondaryMetrics").has("cpu.time")).isTrue();
        assertThat(cli.folder().resolve("tmp").toFile().list()).isSubsetOf("jmh.lock");
    }

    @Test
    void runBringsTheProfilersToAClassPathThatHasNone() throws IOException {
        cli.thinPaced("one");
        Path bare = Files.copy(Jmh.LESSONS, cli.folder().resolve("bare.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(bare)) {
            Files.delete(jar.getPath("cpu-counters.class"));
        }

        Outcome run = cli.run("run bare.jar -- pages -f 1 -wi 0 -i 1 -r 50ms -p variant=fresh -prof cpu-counters");

        assertThat(run.status()).as(run.console()).isZero();
        assertThat(run.console()).contains("(from JAVA_HOME)", "cpu.time");
    }

    @Test
    void passesTheProfilerThroughAndKeepsItsSideFiles() throws IOException {
        Cli counting = Cli.beside(StandIn.jmh());
        counting.thinPaced("base");
        counting.thinPaced("head");

        Outcome run =
                counting.run(AB + "--max-forks 2 --gate gpu.warps=0% base head -- Known.plain -wi 0 -i 2 -r 100ms "
                        + StandIn.profiler());

        assertThat(run.status()).as(run.console()).isZero();
        JsonNode row = run.json("report.json").at("/benchmarks/0");
        assertThat(row.at("/metrics/gpu.warps/verdict").asText()).isEqualTo("same");
        assertThat(row.get("limit").asText()).contains("-bound");
    }
}
