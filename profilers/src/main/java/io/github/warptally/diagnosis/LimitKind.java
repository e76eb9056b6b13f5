package io.github.warptally.diagnosis;

import java.util.Locale;

/** What can limit a GPU benchmark, by the names of the side file. */
public enum LimitKind {
    DRAM,
    L2,
    /** With shared memory. */
    L1,
    CONSTANT,
    ATOMICS,
    FP32,
    FP64,
    INTEGER,
    SPECIAL,
    TENSOR,
    ISSUE,
    /** Too few blocks. */
    GRID,
    IMBALANCE,
    LATENCY,
    LAUNCH,
    TRANSFER,
    HOST;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
