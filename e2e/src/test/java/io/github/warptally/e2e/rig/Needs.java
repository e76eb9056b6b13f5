package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.ffi.ToolkitSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Skips a test whose requirement is missing, or fails it if {@code -Dwarptally.test.require} lists the requirement. */
public final class Needs {
    private Needs() {}

    public static void that(String requirement, boolean present, String whatIsMissing) {
        if (List.of(System.getProperty("warptally.test.require", "").split(",")).contains(requirement)) {
            assertThat(present).as(whatIsMissing).isTrue();
        }
        Assumptions.assumeTrue(present, whatIsMissing);
    }

    public static void gpu() {
        that(
                "gpu",
                Files.exists(Path.of("/dev/nvidiactl")) || Files.exists(Path.of("/dev/dxg")),
                "There is no NVIDIA GPU.");
    }

    public static void perfEvents() {
        Path setting = Path.of("/proc/sys/kernel/perf_event_paranoid");
        that(
                "perf",
                Files.exists(setting) && works("perf", "stat", "-e", "page-faults:u", "true"),
                "There is no perf, or perf events are closed to this user.");
    }

    /** The {@code java} of a JDK that is too old for warptally. */
    public static Path oldJava() {
        Optional<Path> old = ToolkitSearch.glob(Path.of("/usr/lib/jvm"), "*-{8,11,17,21}-*/bin/java")
                .findFirst();
        that("old-java", old.isPresent(), "There is no old Java.");
        return old.orElseThrow();
    }

    /** Whether a command exists and succeeds. */
    public static boolean works(String... command) {
        try {
            return new ProcessBuilder(command)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .redirectErrorStream(true)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException | InterruptedException e) {
            return false;
        }
    }

    /** Runs JMH in a PID namespace of its own, as a container does. */
    public static Jmh pidNamespace(Jmh jmh) {
        for (String options : List.of("-pf", "-Urpf")) {
            if (works("unshare", options, "--mount-proc", "true")) {
                return jmh.under("unshare", options, "--mount-proc", "--kill-child");
            }
        }
        that("namespaces", false, "This user cannot make a PID namespace.");
        return jmh;
    }
}
