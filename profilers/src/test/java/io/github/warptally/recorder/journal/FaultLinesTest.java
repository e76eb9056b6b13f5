package io.github.warptally.recorder.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.diagnosis.Fault;
import io.github.warptally.sidefile.Tables.HotLine;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FaultLinesTest {
    @Test
    void aFaultGetsTheLineWithItsStallsAndNotTheHottest() {
        List<HotLine> lines = List.of(
                new HotLine("k", "k.cu:3", 60, Map.of("long_scoreboard", 95.0, "mio_throttle", 5.0), ""),
                new HotLine("k", "k.cu:9", 30, Map.of("mio_throttle", 80.0), ""));

        assertThat(FaultLines.of(Fault.CONFLICTS, lines)).contains("k.cu:9");
        assertThat(FaultLines.of(Fault.UNCOALESCED, lines)).contains("k.cu:3");
        assertThat(FaultLines.of(Fault.GRID, lines)).isEmpty();
    }
}
