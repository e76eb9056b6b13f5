package io.github.warptally.diagnosis;

import static io.github.warptally.metric.Quantity.*;

import io.github.warptally.metric.Quantity;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A unit of the GPU that can be full, with the two quantities whose ratio says how full it is. */
enum Resource {
    DRAM(LimitKind.DRAM, "memory", "DRAM is", DRAM_BUSY_BYTES, DRAM_BUSY_BYTES_PEAK),
    L2_LOOKUPS(LimitKind.L2, "L2", "L2's look-ups are", L2_REQUESTS, L2_REQUESTS_PEAK),
    L2_DATA(LimitKind.L2, "L2", "L2's bandwidth is", L2_SM_SECTORS, L2_SM_SECTORS_PEAK),
    /** A slice takes one cycle of a request in each of its own, as it does one look-up. */
    L2_INPUT(LimitKind.L2, "L2", "L2's input is", L1_REQUEST_CYCLES, L2_REQUESTS_PEAK),
    L1(LimitKind.L1, "L1", "L1 and shared memory are", L1_WORK, L1_WORK_PEAK),
    CONSTANT(LimitKind.CONSTANT, "constant", "the constant cache is", CONSTANT_WORK, CONSTANT_WORK_PEAK),
    /** On the H100 its counter includes half-precision arithmetic. */
    FP32(LimitKind.FP32, "compute", "the FP32 pipe is", FP32_WORK, FP32_WORK_PEAK),
    FP64(LimitKind.FP64, "compute", "the FP64 pipe is", FP64_WORK, FP64_WORK_PEAK),
    TENSOR(LimitKind.TENSOR, "compute", "the tensor cores are", TENSOR_WORK, TENSOR_WORK_PEAK),
    ALU(LimitKind.INTEGER, "compute", "the integer and logic pipe is", ALU_WORK, ALU_WORK_PEAK),
    /** Floats load both halves alike. */
    MULTIPLIER(
            LimitKind.INTEGER,
            "compute",
            "the half of the FP32 pipe that multiplies integers is",
            MULTIPLIER_WORK,
            MULTIPLIER_WORK_PEAK),
    SPECIAL(
            LimitKind.SPECIAL,
            "compute",
            "the pipe for special functions and conversions is",
            SPECIAL_WORK,
            SPECIAL_WORK_PEAK),
    ISSUE(LimitKind.ISSUE, "instruction", "warps issue", INSTRUCTIONS, INSTRUCTIONS_PEAK);

    static final Set<Resource> ALL = Collections.unmodifiableSet(EnumSet.allOf(Resource.class));
    static final Set<Resource> L2 = Collections.unmodifiableSet(EnumSet.range(L2_LOOKUPS, L2_INPUT));
    static final Set<Resource> MEMORY = Collections.unmodifiableSet(EnumSet.range(DRAM, L1));
    static final Set<Resource> IN_MULTIPROCESSOR = Collections.unmodifiableSet(EnumSet.range(L1, ISSUE));
    static final Set<Resource> FLOATING_POINT = Collections.unmodifiableSet(EnumSet.range(FP32, TENSOR));
    static final Set<Resource> EXECUTION = Collections.unmodifiableSet(EnumSet.range(FP32, ISSUE));

    /** A pipe that takes nearly all issue slots says more than they do. */
    private static final double ISSUE_WEIGHT = 0.85;

    final LimitKind kind;
    /** Goes before "-bound". */
    private final String heading;

    private final String subject;

    private final Quantity work;
    private final Quantity peak;

    Resource(LimitKind kind, String heading, String subject, Quantity work, Quantity peak) {
        this.kind = kind;
        this.heading = heading;
        this.subject = subject;
        this.work = work;
        this.peak = peak;
    }

    /** Of its peak, while kernels ran. */
    double share(Evidence evidence) {
        return evidence.ratio(work, peak);
    }

    /** As in "DRAM is at 90 % of peak". */
    String load(Evidence evidence) {
        return subject + " at " + Words.percent(share(evidence)) + " of peak";
    }

    String asLimit(Evidence evidence) {
        return heading + "-bound: " + load(evidence);
    }

    /** How strong its claim is to be the limit. */
    double claim(Evidence evidence) {
        return switch (this) {
            case ISSUE -> ISSUE_WEIGHT * share(evidence);
            case MULTIPLIER -> 2 * (share(evidence) - FP32.share(evidence));
            default -> share(evidence);
        };
    }

    /** The most that its claim can be. Chips whose FP32 pipe has no halves have no counter for the multiplier. */
    double claimAtMost(Evidence evidence) {
        double bound = this == MULTIPLIER && Double.isNaN(share(evidence)) ? 2 * FP32.share(evidence) : claim(evidence);
        return Double.isNaN(bound) ? 1 : bound;
    }

    /** The largest share of those that were counted, or NaN. */
    static double fullest(Collection<Resource> resources, Evidence evidence) {
        return Evidence.largest(
                resources.stream().mapToDouble(one -> one.share(evidence)).toArray());
    }
}
