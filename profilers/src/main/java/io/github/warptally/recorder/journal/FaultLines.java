package io.github.warptally.recorder.journal;

import io.github.warptally.diagnosis.Fault;
import io.github.warptally.sidefile.Tables;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the hot line on which warps wait for the reasons that a fault causes. */
final class FaultLines {
    private FaultLines() {}

    static Optional<String> of(Fault fault, List<Tables.HotLine> lines) {
        return lines.stream()
                .filter(line -> weight(fault, line) > 0)
                .max(Comparator.comparingDouble(line -> weight(fault, line)))
                .map(Tables.HotLine::place);
    }

    private static double weight(Fault fault, Tables.HotLine line) {
        List<String> stalls = switch (fault) {
            case UNCOALESCED, SPILLS -> List.of("lg_throttle", "long_scoreboard", "drain");
            case CONFLICTS -> List.of("mio_throttle", "short_scoreboard");
            case DIVERGENCE -> List.of("branch_resolving", "not_selected", "selected", "math_pipe_throttle", "wait");
            case GRID -> List.of();
        };
        return line.share()
                * stalls.stream()
                        .mapToDouble(stall -> line.stalls().getOrDefault(stall, 0.0))
                        .sum();
    }
}
