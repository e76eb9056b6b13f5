package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    private Project project;
    private Path reports;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create();
        reports = Files.createDirectory(project.folder().resolve("reports"));
    }

    private Call gate(String build, String... more) throws IOException {
        return Call.in(
                Project.environment(),
                Stream.concat(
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

    @Test
    void aSlowerKernelBesideAClassPathIsJudgedByBasesRulesAndHeadMayAcceptIt() throws IOException {
        String base =
                project.benchmark(5).file("warptally.toml", "threshold = '50%'").commit();
        project.sh("git checkout -q -b change");
        String head = project.kernel(100).commit();
        project.file("warptally.toml", """
                threshold = '9000%'
                [[accept]]
                match = 'Nap'
                reason = 'It sleeps better'
                """);

        Call call = gate(
                "mkdir -p target && cp -r " + Project.classes() + " target/classes",
                "--class-path=target/classes:"
                        + Project.jmh().map(Path::toString).collect(Collectors.joining(":")),
                "--no-counters",
                "--explain-time=0",
                "--max-forks=3");

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out()).contains("1 accepted", "It sleeps better", "9000");
        assertThat(reports.resolve("report.md"))
                .content()
                .contains(base.substring(0, 10), head.substring(0, 10) + " with uncommitted changes");
        assertThat(reports.resolve("report.json")).content().doesNotContain("cpu.");
    }

    @Test
    void identicalSidesPassAndAShardStartsAfreshButLeavesTheOtherShardsAlone() throws IOException {
        project.benchmark(1).commit();
        project.file("reports/forks/shard-1-of-2/experiment.id", "old")
                .file("reports/forks/shard-1-of-2/head/old.json", "")
                .file("reports/forks/shard-2-of-2/experiment.id", "kept");

        Call call = gate(Project.BUILD, "--shard=1/2", "--max-forks=2", "--no-counters");

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out()).contains("identical");
        assertThat(reports.resolve("forks/shard-1-of-2/head/old.json")).doesNotExist();
        assertThat(reports.resolve("forks/shard-2-of-2/experiment.id")).hasContent("kept");
    }

    @Test
    void aBaseThatHasBenchmarksAndDoesNotBuildIsNoPass() throws IOException {
        project.benchmark(1).commit();
        project.file("uncommitted", "").file("reports/report.md", "Passed, for an earlier commit");

        gate("test -f uncommitted\n" + Project.BUILD).assertNoVerdict("The build of base failed with status 1");

        assertThat(reports.resolve("report.md"))
                .content()
                .contains("No verdict")
                .doesNotContain("Passed");
        assertThat(reports.resolve("junit.xml")).content().contains("<error");
        assertThat(project.sh("git worktree list")).hasLineCount(1);
    }

    @Test
    void sidesThatInstallToTheSamePlaceAreNotTakenForEqual() throws IOException {
        project.benchmark(1).commit();
        project.kernel(60);
        Path repository = Scratch.folder().toRealPath();

        gate(
                        "rm -f %1$s/*; cp benchmarks.zip %1$s/library.jar".formatted(repository),
                        "--class-path=" + repository + "/*")
                .assertNoVerdict("The build of base changed " + repository);
    }

    @Test
    void aFolderThatBaseLacksIsNew() throws IOException {
        project.benchmark(1).commit();
        project = new Project(Files.createDirectory(project.folder().resolve("new one"))).benchmark(1);
        project.sh("git add .");

        Call call = gate(Project.BUILD);

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out()).contains("Base has no benchmarks yet");
    }

    @Test
    void theBuildHasTheUsersJavaAndTheReportsDoNotShowInGit() throws IOException {
        Call.in(
                        Map.of("JAVA_HOME", "/their/java"),
                        "gate",
                        "--base=main",
                        "--directory=" + project.folder(),
                        "--reports=" + reports.resolve("new"),
                        "--build=test $JAVA_HOME = /their/java && exit 7")
                .assertNoVerdict("failed with status 7");

        assertThat(project.sh("git status --short")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--treshold 5%, Unknown option",
        "--threshold five, --threshold takes a percentage",
        "--max-forks many, is not an int",
        "Saxpy, JMH's options go after --",
        "--jar [, --jar takes a path or a glob",
        "--jar a --class-path b, Give only one",
        "--policy pom.xml, pom.xml",
        "-- -rff x, do not apply"
    })
    void aSlipInTheOptionsIsFoundBeforeTheBuildsAndReplacesTheOldReport(String options, String words)
            throws IOException {
        project.file("reports/report.md", "Passed").file("pom.xml", "<project/>");

        gate("touch built", options.split(" ")).assertNoVerdict(words);

        assertThat(project.folder().resolve("built")).doesNotExist();
        assertThat(reports.resolve("report.md")).content().doesNotContain("Passed");
    }

    @Test
    void aBaseIsOnlyEverARevision() {
        Call.of("gate", "--base=--abbrev-ref=x; touch x", "--directory", project.folder(), "--reports", reports)
                .assertNoVerdict("is not in this clone.");

        assertThat(project.folder().resolve("x")).doesNotExist();
    }
}
