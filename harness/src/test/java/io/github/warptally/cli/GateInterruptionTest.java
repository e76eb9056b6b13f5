package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The gate that is stopped runs in a JVM of its own. */
@Timeout(120)
class GateInterruptionTest {
    private final Path notes = Scratch.folder().toAbsolutePath();
    private final Path reports = Scratch.folder().toAbsolutePath();
    private Project project;
    private Process gate;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create().benchmark(200);
        project.commit();
        project.file("unused", "");
        Files.writeString(reports.resolve("report.md"), "Passed, for an earlier commit");
    }

    @AfterEach
    void stop() {
        gate.destroyForcibly();
    }

    private List<String> arguments(Path reportFolder, String build) {
        return List.of(
                "gate",
                "--base=main",
                "--directory=" + project.folder(),
                "--reports=" + reportFolder,
                "--build=" + build,
                "--no-counters",
                "--threshold=100000%",
                "--max-forks=2");
    }

    private Call call(Path reportFolder, String build, String... more) throws IOException {
        return Call.in(
                Project.environment(),
                Stream.concat(arguments(reportFolder, build).stream(), Stream.of(more))
                        .toArray());
    }

    private void start(String build) throws IOException {
        Stream<String> java = Stream.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Warptally.class.getName());
        var builder = new ProcessBuilder(
                Stream.concat(java, arguments(reports, build).stream()).toList());
        builder.environment().putAll(Project.environment());
        gate = builder.redirectErrorStream(true)
                .redirectOutput(notes.resolve("log").toFile())
                .start();
    }

    private Path awaitFile(Path folder, String ending) throws IOException, InterruptedException {
        while (true) {
            assertThat(gate.isAlive())
                    .as(Files.readString(notes.resolve("log")))
                    .isTrue();
            try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
                Path found = files.filter(file -> file.toString().endsWith(ending))
                        .findAny()
                        .orElse(null);
                if (found != null) {
                    return found;
                }
            }
            Thread.sleep(10);
        }
    }

    @Test
    void aSecondGateIsRefusedAndAKilledOneLeavesNothingThatTheNextDoesNotClear() throws Exception {
        start("""
                %s
                test -f unused && exit
                sleep 600 &
                echo "$!:$PWD" >%2$s/draft && mv %2$s/draft %2$s/building
                wait
                """.formatted(Project.BUILD, notes));
        String[] build = Files.readString(awaitFile(notes, "building")).strip().split(":", 2);
        Path baseTree = Path.of(build[1]);
        Path fork =
                Files.createFile(Files.createDirectory(reports.resolve("forks")).resolve("experiment.id"));

        call(reports, "touch built").assertNoVerdict("Another warptally gate or bisect is running in " + reports);
        call(Scratch.folder(), "touch built").assertNoVerdict("is running in " + project.folder());
        assertThat(project.folder().resolve("built")).doesNotExist();
        assertThat(fork).exists();
        assertThat(baseTree).exists();

        gate.destroyForcibly().waitFor();
        // A dead process has no command, also while nobody has reaped it.
        while (ProcessHandle.of(Long.parseLong(build[0]))
                .flatMap(sleep -> sleep.info().command())
                .isPresent()) {
            Thread.sleep(10);
        }
        assertThat(reports.resolve("report.md")).doesNotExist();

        call(reports, "false").assertNoVerdict("The build of head failed");
        assertThat(baseTree.getParent().getParent()).doesNotExist();
        assertThat(project.sh("git worktree list")).hasLineCount(1);
    }

    @Test
    void aGateThatIsTerminatedOrOutOfTimeLeavesNoOldReportAndTheSameCommandResumes() throws Exception {
        start(Project.BUILD);
        Path fork = awaitFile(reports.resolve("forks/head"), ".json");
        FileTime written = Files.getLastModifiedTime(fork);
        gate.destroy();
        gate.waitFor();

        assertThat(project.sh("git worktree list")).hasLineCount(1);
        assertThat(reports.resolve("report.md")).doesNotExist();

        // The two forks that are missing sleep for longer than that.
        call(reports, Project.BUILD, "--max-time=1s").assertUndecided("Undecided");
        assertThat(reports.resolve("report.md")).content().contains("Undecided", "--max-time ran out");

        Call resumed = call(reports, Project.BUILD);

        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(resumed.out()).contains("of an earlier run were reused");
        assertThat(Files.getLastModifiedTime(fork)).isEqualTo(written);
    }
}
