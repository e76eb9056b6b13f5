package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Recorders;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recorder's life, and what it leaves alone. */
class RecorderIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @ParameterizedTest
    @CsvSource({
        "crash-later, crashed with status",
        "hang-later, hung and was stopped",
        "stop-later, hung and was stopped"
    })
    void aLostRecorderCostsOneForksCountsAndNoTiming(String fault, String cause) {
        Outcome run = StandIn.with(fault).run("Known.plain -f 2 -wi 0 -i 2 " + StandIn.profiler());
        assertThat(run.row().json().at("/primaryMetric/rawData")).hasSize(2).allMatch(fork -> fork.size() == 2);
        assertThat(run.row().values("gpu.blocks")).containsExactly(64.0, 64.0);
        assertThat(run.console()).contains("The recorder " + cause);
        assertThat(run.side().get("withheld").findValuesAsString("reason")).anyMatch(reason -> reason.contains(cause));
        assertThat(run.folder().toFile().list())
                .noneMatch(name -> name.startsWith("hs_err") || name.startsWith("core"));
    }

    @Test
    void onlyItsUserCanReachItAndNothingOutlivesAHostThatIsKilled() throws Exception {
        ProcessBuilder builder = StandIn.with("endless")
                .process(
                        "org.openjdk.jmh.Main",
                        List.of(("Known.plain -f 1 -wi 0 -i 1 -r 100ms " + StandIn.profiler()).split(" ")));
        Process host = builder.redirectErrorStream(true).start();
        while (host.isAlive() && host.descendants().noneMatch(child -> Recorders.runs(child, "UntimedFork"))) {
            Thread.sleep(50);
        }
        List<ProcessHandle> children = host.descendants().toList();
        assertThat(children).as("the recorder and the untimed fork").hasSize(2);
        Path temporary = builder.directory().toPath().resolve("tmp");
        String[] folders = temporary.toFile().list((_, name) -> name.startsWith("warptally"));
        assertThat(folders).hasSize(1);
        Path channels = temporary.resolve(folders[0]);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(channels)))
                .isEqualTo("rwx------");

        host.destroyForcibly();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        // A process that nobody has reaped has no command line.
        while (children.stream().anyMatch(child -> Recorders.runs(child, "-cp")) && System.nanoTime() < deadline) {
            Thread.sleep(50);
        }
        assertThat(children).noneMatch(child -> Recorders.runs(child, "-cp"));
        assertThat(channels).doesNotExist();
    }

    private static Jmh withSudo(Path folder, String script) throws IOException {
        assertThat(Files.writeString(folder.resolve("sudo"), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        return StandIn.with("no-permission").with("PATH", folder + ":" + System.getenv("PATH"));
    }

    @Test
    void withSudoOnlyTheCountingRunsThroughIt(@TempDir Path folder) throws IOException {
        Path calls = folder.resolve("calls");
        Outcome run = withSudo(folder, """
                        echo "$*" >>'%s'
                        shift
                        exec env -i STAND_IN_ROOT=1 STAND_IN_STATE="$STAND_IN_STATE" STAND_IN_FAULT=no-permission "$@"
                        """.formatted(calls))
                .run("Known.plain -f 2 "
                        + StandIn.profiler("sudo=true", "metrics=dispatches,blocks,sm__ctas_launched"));
        run.row().assertExactly("gpu.dispatches", 1).assertExactly("gpu.blocks", Rig.BLOCKS);
        assertThat(run.console()).contains("Withheld sm__ctas_launched: No permission");
        assertThat(Files.readAllLines(calls))
                .singleElement()
                .asString()
                .startsWith("-n ")
                .endsWith(".CountingProcess");
    }

    @Test
    void aSudoThatWantsAPasswordIsRefusedInItsOwnWords(@TempDir Path folder) throws IOException {
        withSudo(folder, "echo 'sudo: a password is required' >&2; exit 1")
                .run("Known.plain " + StandIn.profiler("sudo=true"))
                .assertRefusedAtOnce("'sudo -n true' must succeed", "a password is required");
    }

    @Test
    void anUntimedJvmLeavesTheForksRecordingAlone() throws IOException {
        Outcome run = StandIn.jmh()
                .run("Known.plain -i 1 -jvmArgsAppend -XX:StartFlightRecording=filename=own.jfr "
                        + StandIn.profiler("metrics=sm__ctas_launched"));
        run.row().assertExactly("sm__ctas_launched", Rig.BLOCKS);
        assertThat(RecordingFile.readAllEvents(run.folder().resolve("own.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("jdk.JVMInformation"))
                .isNotEmpty()
                .allMatch(event -> event.getString("javaArguments").contains("ForkedMain"));
    }
}
