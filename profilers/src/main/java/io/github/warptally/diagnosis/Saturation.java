package io.github.warptally.diagnosis;

import io.github.warptally.metric.Quantity;
import java.util.Comparator;
import java.util.Optional;

/** Names the unit that is full, and what relieving it could give. */
final class Saturation {
    /** Real kernels saturate a unit well short of its nominal peak. */
    static final double FULL = 0.6;
    /** From here on a unit is a limit, whatever the units do that were not counted. */
    private static final double SURELY_FULL = 0.75;
    /** With less arithmetic than this, a kernel only moves data, and nothing bounds what moving less would give. */
    private static final double SOME_ARITHMETIC = 0.1;

    private Saturation() {}

    /** Of those that were counted. */
    static Optional<Resource> fullest(Evidence evidence) {
        return Resource.ALL.stream()
                .filter(unit -> unit.claim(evidence) >= 0)
                .max(Comparator.comparingDouble(unit -> unit.claim(evidence)));
    }

    static Optional<Bottleneck> of(Evidence evidence) {
        return fullest(evidence)
                .filter(unit -> unit.share(evidence) >= FULL && isCertain(unit, evidence))
                .map(unit -> describe(unit, evidence));
    }

    /** Full issue slots may only be the sign of a full pipe. */
    private static boolean isCertain(Resource unit, Evidence evidence) {
        return (unit != Resource.ISSUE && unit.share(evidence) >= SURELY_FULL)
                || (unit == Resource.ISSUE && unit.share(evidence) >= SURELY_FULL ? Resource.EXECUTION : Resource.ALL)
                        .stream().allMatch(other -> other.claimAtMost(evidence) <= unit.claim(evidence));
    }

    private static Bottleneck describe(Resource unit, Evidence evidence) {
        String text = unit.asLimit(evidence);
        return switch (unit) {
            case DRAM -> dram(evidence);
            case L1 ->
                sharedAtomics(evidence) > 0.5
                        ? Bottleneck.of(
                                LimitKind.ATOMICS,
                                "atomics-bound: atomics keep shared memory at " + Words.percent(unit.share(evidence))
                                        + " of peak",
                                gainByCaches(evidence),
                                "with fewer threads on each address")
                        : Bottleneck.of(unit.kind, text, gainByCaches(evidence), "with fewer or wider accesses");
            case L2_LOOKUPS, L2_DATA, L2_INPUT ->
                Bottleneck.of(unit.kind, text, gainByCaches(evidence), "with less traffic to it");
            case CONSTANT ->
                Bottleneck.of(unit.kind, text, gainByCaches(evidence), "if a warp's threads read one address");
            case FP64 ->
                Bottleneck.of(
                        unit.kind,
                        text,
                        evidence.gain(Resource.ISSUE.share(evidence), evidence.dataFloor() / 2),
                        "in single precision");
            case FP32, TENSOR, ALU, MULTIPLIER, SPECIAL, ISSUE ->
                Bottleneck.of(unit.kind, text, evidence.gain(evidence.dataFloor()), "with fewer instructions");
        };
    }

    private static Bottleneck dram(Evidence evidence) {
        double share = Resource.DRAM.share(evidence);
        double arithmetic = Resource.fullest(Resource.FLOATING_POINT, evidence);
        String text = "memory-bound: " + Words.rate(evidence.rate(Quantity.DRAM_BUSY_BYTES)) + ", "
                + Words.percent(share) + " of peak";
        return arithmetic >= SOME_ARITHMETIC
                ? Bottleneck.of(LimitKind.DRAM, text, evidence.gain(arithmetic), "with fewer bytes")
                : Bottleneck.of(LimitKind.DRAM, text, evidence.gain(share), "at the peak");
    }

    /** Their share of what L1 and shared memory do. */
    static double sharedAtomics(Evidence evidence) {
        return evidence.ratio(Quantity.SHARED_ATOMIC_WORK, Quantity.L1_WORK);
    }

    /** However the caches are used, the data must still be moved and the arithmetic done. */
    static double gainByCaches(Evidence evidence) {
        return evidence.gain(evidence.dataFloor(), Resource.fullest(Resource.FLOATING_POINT, evidence));
    }
}
