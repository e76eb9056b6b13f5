package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.CSource;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Where perf events are forbidden, as in a container by default. */
class SandboxCountingIT extends CpuContract {
    private static Path sandbox;

    @BeforeAll
    static void buildTheSandbox() {
        sandbox = CSource.build("no_perf", "no-perf", List.of());
    }

    @Override
    Jmh jmh() {
        return Jmh.onThisMachine().quick().under(sandbox.toString());
    }

    @Override
    String options() {
        return "";
    }

    @Override
    String source() {
        return "the kernel's accounting";
    }

    @Override
    String whyNoHardware() {
        return "(no hardware counter|--cap-add=PERFMON|perf_event_paranoid=2)";
    }

    @Test
    void countsAPoolButNotThreadsThatHaveEnded() {
        Outcome run = count("Host.(pooled|threadEach)");

        assertFaults(run.rows().getFirst());
        assertThat(run.rows().getLast().metrics()).isEmpty();
        assertThat(run.console()).contains("Threads ended during the iteration");
    }
}
