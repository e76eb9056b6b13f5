package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Recorders;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Paced;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AbIT {
    /** Far above what a busy machine does to a sleep. */
    static final String AB =
            "ab --explain-time 0 --threshold 100% --no-counters --max-forks 2 --out out --output report.json ";

    static final String ONE = "base head -- Paced -p variant=c";

    private final Cli cli = QuickJvms.beside(Jmh.onThisMachine());

    private Process start(String arguments) throws IOException {
        ProcessBuilder builder =
                cli.process(arguments).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // A build that runs in the background hands down an ignored SIGINT.
        builder.command().addAll(0, List.of("env", "--default-signal=INT"));
        return builder.start();
    }

    private List<String> journal() throws IOException {
        Path journal = cli.folder().resolve(Paced.JOURNAL);
        return Files.exists(journal) ? Files.readAllLines(journal) : List.of();
    }

    private static List<String> verdicts(Outcome run, String file) {
        return run.json(file)
                .get("benchmarks")
                .valueStream()
                .map(row -> row.at("/params/variant").asString() + " "
                        + row.get("verdict").asString())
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
        for (int i = 0; i < 2400 && !condition.call(); i++) {
            Thread.sleep(50);
        }
        assertThat(condition.call()).isTrue();
    }

    @Test
    void alternatesTheBuildsAndLeavesJsonThatCompareReads() throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=100");

        Outcome run = cli.run(AB + "base head -- Paced");

        assertThat(run.status()).as(run.console()).isEqualTo(1);
        assertThat(verdicts(run, "report.json"))
                .hasSize(2)
                .startsWith("a,b regression")
                .doesNotContain("c d regression");
        assertThat(journal())
                .containsExactly(
                        "base a,b", "head a,b", "head c d", "base c d", "head a,b", "base a,b", "base c d", "head c d");
        assertThat(run.console()).containsPattern("about 0:00:\\d\\d left] fork 2, head: Paced.sleep");
        assertThat(cli.run("compare out/base out/head --output again.json").status())
                .isEqualTo(1);
        assertThat(run.json("again.json").at("/benchmarks/0/head/forks").asInt())
                .isEqualTo(2);
        assertThat(run.json("again.json")).isEqualTo(run.json("report.json"));

        Files.delete(cli.folder().resolve("out/experiment.properties"));
        Outcome repeated = cli.run(AB + "base head -- Paced");

        assertThat(repeated.status()).isEqualTo(1);
        assertThat(repeated.console()).contains("Reusing the forks in out");
        assertThat(journal()).hasSize(8);
        assertThat(cli.run(AB + "--by variant head -- Paced").console()).contains("holds forks of other jars");
    }

    @Test
    void shardsOfJarsThatEachMachineBuiltRunAtOnceAndMerge() throws Exception {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=100");
        try (FileSystem jar = FileSystems.newFileSystem(
                Files.copy(cli.folder().resolve("head"), cli.folder().resolve("rebuilt")))) {
            Files.setLastModifiedTime(jar.getPath("pace.properties"), FileTime.fromMillis(0));
        }

        Process first = start(AB + "--shard 1/2 base head -- Paced");
        Outcome second = cli.run(AB + "--output - --shard 2/2 base rebuilt -- Paced");

        assertThat(first.waitFor()).isEqualTo(1);
        assertThat(second.status()).as(second.console()).isZero();
        assertThat(second.console()).contains("Shard 2/2 has 1 of 2 benchmarks").doesNotContain("a,b");

        Outcome merged = cli.run("compare out --output merged.json");

        assertThat(merged.status()).as(merged.console()).isEqualTo(1);
        assertThat(verdicts(merged, "merged.json")).hasSize(2).startsWith("a,b regression");
        assertThat(journal()).hasSize(8);
    }

    @Test
    void noInterruptionLeavesAProcessAndTheSameCommandResumes() throws Exception {
        cli.thinPaced("base");
        cli.thinPaced("head");

        Process ab = hangingInFork(2);
        assertThat(cli.run(AB + ONE).console()).contains("Another warptally ab is running");
        signal("INT", ab.pid());
        awaitEnd(ab, 0);

        ab = hangingInFork(3);
        signal("KILL", ab.pid());
        awaitEnd(ab, 0);

        // Stopped first, so that the hosts cannot see their parent go. The fork stays until the next run.
        ab = hangingInFork(4);
        List<ProcessHandle> hosts = ab.children().toList();
        hosts.forEach(host -> signal("STOP", host.pid()));
        signal("KILL", ab.pid());
        hosts.forEach(ProcessHandle::destroyForcibly);
        awaitEnd(ab, 1);

        ab = hangingInFork(5);
        ab.children().forEach(ProcessHandle::destroyForcibly);
        awaitEnd(ab, 0);

        Outcome resumed = cli.run(AB + ONE);

        assertThat(resumed.status()).as(resumed.console()).isZero();
        assertThat(journal()).hasSize(8).filteredOn("base c"::equals).hasSize(2);
        assertThat(leftOver()).isEmpty();
    }

    private Process hangingInFork(int number) throws Exception {
        Files.writeString(cli.folder().resolve(Paced.HANG_AT), Integer.toString(number));
        Process ab = start(AB + ONE);
        await(() -> journal().size() == number);
        assertThat(leftOver()).as("two hosts and a fork").hasSize(3);
        return ab;
    }

    private void awaitEnd(Process ab, int processesLeft) throws Exception {
        assertThat(ab.waitFor()).isGreaterThan(1);
        await(() -> leftOver().size() == processesLeft);
    }

    @Test
    void aBenchmarkThatCrashesNeverPassesAndOneThatFloodsItsOutputIsJudged() throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head", "a=throw", "c=exit", "f=flood");

        Outcome run = cli.run(AB + "base head -- Paced -p variant=a,c,f");

        assertThat(run.status()).as(run.console()).isEqualTo(2);
        assertThat(run.console())
                .contains(
                        "(variant=a) crashed in fork 1 of head: java.lang.IllegalStateException: The kernel is wrong",
                        "(variant=c) crashed in fork 1 of head");
        assertThat(verdicts(run, "report.json")).singleElement().asString().startsWith("f ");
        assertThat(cli.folder().resolve("out/logs/head-0003-Paced.sleep-01.log"))
                .content()
                .contains("bytes left out>")
                .hasSizeLessThan(20_000);
    }

    @Test
    void theTimeLimitEndsAForkThatHangs() throws Exception {
        cli.thinPaced("one");
        Files.writeString(cli.folder().resolve(Paced.HANG_AT), "1");

        Outcome run = cli.run(AB + "--max-time 2s --by variant one -- Paced");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.console()).contains("--max-time ran out");
        await(() -> leftOver().isEmpty());
        assertThat(cli.folder().resolve("tmp").toFile().list()).isSubsetOf("jmh.lock");
    }

    @ParameterizedTest
    @CsvSource({
        "--by variant base -- Absent, No benchmark matches",
        "--by variant base -- Paced -prof absent, JMH would not run",
        "--gate gpu.warps=0% " + ONE + ", gpu.warps is missing"
    })
    void refusesWhatCannotRunWithTheCause(String arguments, String words) throws IOException {
        cli.thinPaced("base");
        cli.thinPaced("head");

        Outcome run = cli.run(AB + arguments);

        assertThat(run.console()).contains(words).doesNotContain("\tat ", "fork 2");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void identicalBuildsNeverFailAndAChangedLibraryGetsNewForks() throws IOException {
        for (String side : List.of("base", "head")) {
            cli.thinPaced("library", "c=by-turns");
            Files.move(cli.folder().resolve("library"), cli.folder().resolve(side + "-library"));
            cli.thinJar(side, Map.of(), Path.of(side + "-library"));
        }

        Outcome identical = cli.run(AB + ONE);

        assertThat(identical.status()).as(identical.console()).isZero();
        JsonNode row = identical.json("report.json").at("/benchmarks/0");
        assertThat(row.at("/head/score").asDouble())
                .isGreaterThan(2 * row.at("/base/score").asDouble());
        assertThat(identical.console()).contains("base and head are identical");

        cli.thinPaced("head-library", "c=100");
        Outcome slower = cli.run(AB + ONE);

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

        Outcome run =
                cli.run(AB + "--base-directory old --head-directory new one one -- Paced -p variant=c -prof jfr:dir=D");

        assertThat(run.status()).as(run.console()).isEqualTo(1);
        try (Stream<Path> files = Files.walk(cli.folder().resolve("D"))) {
            assertThat(files.filter(file -> file.endsWith("profile.jfr"))).hasSize(4);
        }
    }

    @Test
    void runBringsAProfilerAndMovesClassesThatAreTooNewToItsOwnJava() throws IOException {
        try (FileSystem jar =
                FileSystems.newFileSystem(Files.copy(Jmh.LESSONS, cli.folder().resolve("bare.jar")))) {
            Files.delete(jar.getPath("cpu-counters.class"));
        }
        Path old = Needs.oldJava();

        Outcome run = cli.with("JAVA_HOME", old.getParent().getParent().toString())
                .run("run bare.jar -- pages -f 1 -wi 0 -i 1 -r 50ms -p variant=fresh -rf json");

        assertThat(run.console())
                .contains(
                        old + " (from JAVA_HOME)",
                        "too new for " + old,
                        "# VM version: JDK " + Runtime.version().feature());
        assertThat(run.row().metrics()).contains("cpu.time");
        assertThat(cli.folder().resolve("tmp").toFile().list()).isSubsetOf("jmh.lock");
    }

    /** The stand-in lets only one sampler have the counters, as a GPU does. */
    @Test
    void oneRecorderServesBothHostsAndTheSearchForTheCause() throws Exception {
        Cli counting = QuickJvms.beside(StandIn.with("exclusive"));
        CausesIT.plant(counting);
        Path console = counting.folder().resolve("ab.log");
        Set<ProcessHandle> recorders = new HashSet<>();

        Process ab = counting.process("ab --max-forks 2 --gate gpu.warps=0% --output report.json base head"
                        + " -- Planted.kernel -wi 0 -i 2 -r 50ms " + StandIn.profiler())
                .redirectErrorStream(true)
                .redirectOutput(console.toFile())
                .start();
        await(() -> {
            ab.descendants().filter(Recorders::isOne).forEach(recorders::add);
            return !ab.isAlive();
        });

        var run = new Outcome(ab.exitValue(), Files.readString(console), counting.folder(), 0);
        assertThat(run.status()).as(run.console()).isOne();
        assertThat(recorders).singleElement().matches(recorder -> !recorder.isAlive());
        JsonNode row = run.json("report.json").at("/benchmarks/0");
        assertThat(row.at("/metrics/gpu.warps/verdict").asString()).isEqualTo("regression");
        assertThat(row.get("limit").isString()).as("from the side files").isTrue();
        assertThat(row.toString()).contains("in kernel fp32");
    }
}
