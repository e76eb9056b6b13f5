package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    private final Path reports = Scratch.folder();
    private Project project;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create();
    }

    private Call gate(String build, String... more) {
        return Call.of(Stream.concat(
                        Stream.of(
                                "gate",
                                "--base=main",
                                "--directory",
                                project.folder(),
                                "--reports",
                                reports,
                                "--build",
                                build),
                        Stream.of(more))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "true, true, --no-counters, ''",
    })
    void runsWithoutCountersWhereItMust(boolean inBase, boolean inHead, String options, String note)
            throws IOException {
        project.benchmark(1, inBase).commit();
        project.benchmark(1, inHead);

        Call call = gate(
                Project.BUILD,
                ("--threshold 1000% --max-forks 2 " + options).strip().split(" "));

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out())
                .startsWith("Passed: no regression in 1 benchmark")
                .contains(note);
        assertThat(reports.resolve("report.json")).content().doesNotContain("cpu.");
    }

    @Test
    void theJarThatAnEarlierBuildLeftIsPassedOver() throws IOException {
        project.benchmark(1, false).commit();

        Call call = gate(
                Project.BUILD + " && cp target/benchmarks.jar target/original-benchmarks.jar",
                "--threshold",
                "1000%",
                "--max-forks",
                "2");

        assertThat(call.status()).as(call.err()).isZero();
    }

    @Test
    void aShardStartsAfreshAndLeavesTheOtherShardsAlone() throws IOException {
        project.benchmark(1, false).commit();
        Files.writeString(
                Files.createDirectories(reports.resolve("forks/shard-1-of-2")).resolve("experiment.id"), "old");
        Path other = Files.writeString(
                Files.createDirectories(reports.resolve("forks/shard-2-of-2")).resolve("experiment.id"), "kept");

        Call call = gate(Project.BUILD, "--shard", "1/2", "--threshold", "1000%", "--max-forks", "2");

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(other).hasContent("kept");
    }

    @Test
    void aBaseThatHasBenchmarksAndDoesNotBuildIsNoPass() throws IOException {
        project.benchmark(1, true).commit();
        project.sh("touch uncommitted");
        Files.writeString(reports.resolve("report.md"), "Passed, for an earlier commit");
        Files.createFile(Files.createDirectory(reports.resolve("forks")).resolve("experiment.id"));

        gate("test -f uncommitted\n" + Project.BUILD).assertNoVerdict("The build of base failed with status 1");

        assertThat(reports.resolve("report.md"))
                .content()
                .contains("No verdict")
                .doesNotContain("Passed");
        assertThat(reports.resolve("junit.xml")).content().contains("<error");
        assertThat(reports.resolve("forks")).doesNotExist();
        assertThat(project.sh("git worktree list")).hasLineCount(1);
    }

    @Test
    void aSubmoduleThatCannotBeFetchedIsNoPass() throws IOException {
        Project library = Project.create().benchmark(1, true);
        library.commit();
        project.sh("git -c protocol.file.allow=always submodule -q add " + library.folder() + " library");
        project.commit();
        library.sh("mv .git gone");

        gate("cp library/benchmarks.zip a.jar").assertNoVerdict("git submodule failed");
    }

    @Test
    void aFolderThatBaseLacksIsNew() throws IOException {
        project.benchmark(1, true).commit();
        project = new Project(Files.createDirectory(project.folder().resolve("new one"))).benchmark(1, true);
        project.sh("git add .");
        Path notOurs =
                Files.createFile(Files.createDirectory(reports.resolve("forks")).resolve("notes"));

        Call call = gate(Project.BUILD);

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out()).contains("Base has no benchmarks yet");
        assertThat(notOurs).exists();
    }

    @Test
    void theJarMustBeTheOnlyOneOfItsKind() throws IOException {
        project.benchmark(1, true);
        project.sh("git add .");
        String two = Project.BUILD + "; cp benchmarks.zip a-1.0.jar; mkdir -p .cache; cp a-1.0.jar .cache";

        gate("echo text >other.jar").assertNoVerdict("The build of head made no benchmark jar");
        gate(two).assertNoVerdict("Name one with --jar: [a-1.0.jar, target/benchmarks.jar]");
        gate(two, "--jar", "[").assertNoVerdict("--jar takes a path or a glob");
        assertThat(gate("test -f Nap.java", "--jar", "./a-*.jar").status()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "--treshold 5%, Unknown option",
        "--threshold five, --threshold takes a percentage",
        "Saxpy, JMH's options go after --",
        "-- -rff x, do not apply"
    })
    void aSlipInTheOptionsIsFoundBeforeTheBuilds(String options, String words) {
        gate("touch built", options.split(" ")).assertNoVerdict(words);

        assertThat(project.folder().resolve("built")).doesNotExist();
    }

    @Test
    void aBaseIsOnlyEverARevision() {
        Call.of("gate", "--base=--output=x; touch x", "--directory", project.folder(), "--reports", reports)
                .assertNoVerdict("is not in this clone.");

        assertThat(project.folder().resolve("x")).doesNotExist();
    }
}
