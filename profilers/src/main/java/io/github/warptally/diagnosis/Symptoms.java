package io.github.warptally.diagnosis;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reading;
import java.util.List;
import java.util.Optional;

/** Names the faults of a kernel that only further passes show. */
public final class Symptoms {
    /** A warp that reads 16 bytes a thread, in a row, needs 16 sectors. */
    private static final double MOST_COALESCED_SECTORS = 17;
    /** A conflict holds up shared memory for a cycle, in which four instructions could issue. */
    private static final double CONFLICTS_AN_INSTRUCTION = 0.1;
    /** A warp's access moves 128 bytes, so this is one in about a hundred instructions. */
    private static final double LOCAL_BYTES_AN_INSTRUCTION = 1;
    /** The ends of loops and the edges of arrays part a few warps in any kernel. */
    private static final double DIVERGENT_PERCENT = 20;

    private Symptoms() {}

    /** The readings and the warp instructions are those of one operation. */
    public static List<String> of(List<Reading> readings, double instructions) {
        return readings.stream()
                .flatMap(reading -> Metric.labelled(reading.label())
                        .flatMap(metric -> of(metric, reading.figure().orNaN(), instructions))
                        .stream())
                .toList();
    }

    private static Optional<String> of(Metric metric, double value, double instructions) {
        return Optional.ofNullable(
                switch (metric) {
                    case LOAD_SECTORS, STORE_SECTORS ->
                        value > MOST_COALESCED_SECTORS
                                ? "Uncoalesced " + (metric == Metric.LOAD_SECTORS ? "loads: " : "stores: ")
                                        + Math.round(value)
                                        + " sectors a request. Give neighbouring threads neighbouring addresses."
                                : null;
                    case SHARED_CONFLICTS ->
                        value > CONFLICTS_AN_INSTRUCTION * instructions
                                ? "Bank conflicts: " + Math.round(100 * value / instructions)
                                        + " in 100 instructions. Pad the rows of the shared array."
                                : null;
                    case LOCAL_BYTES ->
                        value > LOCAL_BYTES_AN_INSTRUCTION * instructions
                                ? "Spills: " + Math.round(value / instructions)
                                        + " bytes of local memory an instruction. Keep fewer values at once, and index arrays by constants."
                                : null;
                    case BRANCH_DIVERGENCE ->
                        value > DIVERGENT_PERCENT
                                ? "Divergence: " + Math.round(value)
                                        + " % of the branches part a warp. Give the threads of a warp the same path."
                                : null;
                    default -> null;
                });
    }
}
