package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.relay.host.RecorderProcess;
import org.junit.jupiter.api.Test;

/** When the diagnosis's further counters are read, against the stand-in, which proves nothing about hardware. */
class FurtherSetsIT {
    private static final String UNTIMED = "sampled in an untimed fork";
    private final Jmh jmh = StandIn.with("bank-conflicts");

    /** The stand-in's kernel takes 26 ms, so that it is busy on a loaded machine too. */
    private static Outcome run(Jmh jmh, String arguments, String... options) {
        return jmh.run(
                "Limits -p design=FIVE_POINTS -w 50ms -i 1 -r 200ms " + arguments + " " + StandIn.profiler(options));
    }

    @Test
    void aSpareWarmUpIterationTakesThemAndTheMeasuredOneIsCountedAsEver() {
        Outcome run = run(jmh, "-wi 3");

        run.row().assertExactly("gpu.dispatches", 1).assertExactly("gpu.warps", 8 * 262_000);
        assertThat(run.side().get("limitKind").asString()).as(run.console()).isEqualTo("l1");
        assertThat(run.side().at("/findings/0/kind").asString()).isEqualTo("conflicts");
        assertThat(run.side().at("/findings/0/gain").asDouble()).isGreaterThan(1.5);
        assertThat(run.console()).contains("# Bank conflicts: they take 95 %").doesNotContain(UNTIMED);
    }

    @Test
    void withoutOneAnUntimedForkTakesThem() {
        assertThat(run(jmh, "-wi 0", "diagnose=true").console()).contains(UNTIMED, "# L1-bound", "# Bank conflicts");
    }

    @Test
    void underAbNoneAreReadAndNothingIsConcludedFromThem() {
        Outcome run = run(jmh.with(RecorderProcess.ADDRESS_VARIABLE, ""), "-wi 3");

        assertThat(run.side().has("limitKind")).as(run.console()).isFalse();
        assertThat(run.side().get("findings")).isEmpty();
        assertThat(run.side().get("ruledOut")).isEmpty();
        assertThat(run.console()).doesNotContain(UNTIMED, "were not read");
    }
}
