package io.github.warptally.diagnosis;

import static io.github.warptally.diagnosis.Words.percent;

import io.github.warptally.metric.Quantity;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A habit of a kernel that wastes a unit. It is a finding only where that unit is among the fullest. */
public enum Fault {
    UNCOALESCED("Uncoalesced access", "if neighbouring threads had neighbouring addresses") {
        // A request to L2 is for one line of four sectors.
        private static final double SCATTERED_SECTORS = 2;

        private static final int SECTOR_BYTES = 32;
        private static final int FLOATS_A_SECTOR = 8;

        @Override
        double sign(Evidence evidence) {
            return evidence.ratio(Quantity.L2_SM_SECTORS, Quantity.L2_SM_REQUESTS);
        }

        @Override
        boolean isPresent(Evidence evidence) {
            EnumSet<Resource> beyondL1 = EnumSet.copyOf(Resource.L2);
            beyondL1.add(Resource.DRAM);
            return sign(evidence) < SCATTERED_SECTORS && matters(beyondL1, evidence);
        }

        @Override
        boolean isRuledOut(Evidence evidence) {
            return sign(evidence) >= SCATTERED_SECTORS;
        }

        @Override
        String evidence(Evidence evidence) {
            return "a request to L2 uses " + Words.decimal(sign(evidence)) + " of a line's 4 sectors";
        }

        // Unless the caches hand out each sector several times, most of what DRAM gives may be unused.
        @Override
        double gain(Evidence evidence) {
            double uses = SECTOR_BYTES * evidence.ratio(Quantity.L1_SECTORS, Quantity.DRAM_BUSY_BYTES);
            return evidence.gain(
                    evidence.dataFloor() / (uses >= 2 ? 1 : FLOATS_A_SECTOR),
                    Resource.fullest(Resource.FLOATING_POINT, evidence));
        }
    },
    CONFLICTS("Bank conflicts", "with padded rows in the shared array") {
        @Override
        double sign(Evidence evidence) {
            return evidence.ratio(Quantity.BANK_CONFLICTS, Quantity.L1_WORK);
        }

        // Atomics on one address count as conflicts too, and no padding parts them.
        @Override
        boolean isPresent(Evidence evidence) {
            return sign(evidence) >= WASTED
                    && !(Saturation.sharedAtomics(evidence) > sign(evidence) / 2)
                    && matters(List.of(Resource.L1), evidence);
        }

        @Override
        String evidence(Evidence evidence) {
            return "they take " + percent(sign(evidence)) + " of the cycles of L1 and shared memory";
        }

        @Override
        double gain(Evidence evidence) {
            return evidence.gain(
                    Resource.L1.share(evidence) * (1 - sign(evidence)),
                    evidence.dataFloor(),
                    Resource.fullest(Resource.FLOATING_POINT, evidence));
        }
    },
    SPILLS("Spills", "with fewer values at once, and arrays indexed by constants") {
        @Override
        double sign(Evidence evidence) {
            return evidence.ratio(Quantity.LOCAL_SECTORS, Quantity.L1_SECTORS);
        }

        @Override
        boolean isPresent(Evidence evidence) {
            return sign(evidence) >= WASTED && matters(Resource.MEMORY, evidence);
        }

        @Override
        String evidence(Evidence evidence) {
            return "local memory makes " + percent(sign(evidence)) + " of L1's traffic";
        }

        @Override
        double gain(Evidence evidence) {
            return evidence.gain(
                    Resource.DRAM.share(evidence) * (1 - sign(evidence)),
                    Resource.fullest(Resource.FLOATING_POINT, evidence));
        }
    },
    DIVERGENCE("Divergence", "if a warp's threads took one path") {
        private static final int WARP = 32;

        @Override
        double sign(Evidence evidence) {
            return evidence.ratio(Quantity.THREAD_INSTRUCTIONS, Quantity.INSTRUCTIONS);
        }

        // Some thread executes nearly every instruction, so 0 is a counter that does not work.
        @Override
        boolean isPresent(Evidence evidence) {
            return sign(evidence) > 0 && sign(evidence) <= (1 - WASTED) * WARP && matters(Resource.EXECUTION, evidence);
        }

        @Override
        boolean isRuledOut(Evidence evidence) {
            return sign(evidence) > (1 - WASTED) * WARP;
        }

        @Override
        String evidence(Evidence evidence) {
            return Math.round(sign(evidence)) + " of a warp's " + WARP + " threads execute an instruction";
        }

        @Override
        double gain(Evidence evidence) {
            return evidence.gain(
                    Resource.fullest(Resource.EXECUTION, evidence) * sign(evidence) / WARP, evidence.dataFloor());
        }
    },
    GRID("Too few blocks", "with more blocks") {
        @Override
        double sign(Evidence evidence) {
            return blocks(evidence) / multiprocessors(evidence);
        }

        @Override
        boolean isPresent(Evidence evidence) {
            return sign(evidence) <= 1 - WASTED && evidence.active() <= 1 - WASTED;
        }

        @Override
        boolean isRuledOut(Evidence evidence) {
            return sign(evidence) > 1 - WASTED;
        }

        @Override
        String evidence(Evidence evidence) {
            long blocks = Math.max(1, Math.round(blocks(evidence)));
            return blocks + (blocks == 1 ? " block on " : " blocks on ") + Math.round(multiprocessors(evidence))
                    + " multiprocessors";
        }

        // More blocks also fill the multiprocessors that work already, so their number is no bound.
        @Override
        double gain(Evidence evidence) {
            return evidence.gain(Resource.fullest(Resource.IN_MULTIPROCESSOR, evidence), evidence.dataFloor());
        }
    };

    /** Tuned kernels waste up to an eighth: on predicates, the edges of arrays and unavoidable conflicts. */
    private static final double WASTED = 0.2;
    /** A unit that is this near to the fullest would be the limit after any other fix. */
    private static final double NEAR_FULLEST = 0.8;

    private static final double LEAST_LOAD = 0.1;
    private static final double LEAST_GAIN = 1.1;

    private final String title;
    private final String fix;

    Fault(String title, String fix) {
        this.title = title;
        this.fix = fix;
    }

    /** The figure that shows it, or NaN if that was not counted. */
    abstract double sign(Evidence evidence);

    abstract boolean isPresent(Evidence evidence);

    abstract String evidence(Evidence evidence);

    abstract double gain(Evidence evidence);

    Optional<Finding> find(Evidence evidence) {
        double gain = gain(evidence);
        return isPresent(evidence) && gain >= LEAST_GAIN && Double.isFinite(gain)
                ? Optional.of(new Finding(
                        this,
                        title + ": " + evidence(evidence) + "; " + Words.upTo(gain) + " " + fix + ".",
                        null,
                        gain))
                : Optional.empty();
    }

    /** Whether the counts show that the kernels do not have it. */
    boolean isRuledOut(Evidence evidence) {
        return sign(evidence) < WASTED;
    }

    /** A unit that was not counted may be fuller than all that were. */
    private static boolean matters(Collection<Resource> wasted, Evidence evidence) {
        double load = Resource.fullest(wasted, evidence);
        return load >= LEAST_LOAD
                && Resource.ALL.stream().allMatch(other -> load >= NEAR_FULLEST * other.claimAtMost(evidence));
    }

    /** The mean of a launch. */
    static double blocks(Evidence evidence) {
        return evidence.ratio(Quantity.BLOCKS, Quantity.DISPATCHES);
    }

    static double multiprocessors(Evidence evidence) {
        double count = evidence.rate(Quantity.MULTIPROCESSOR_NANOS);
        return count > 0 ? Math.rint(count) : Double.NaN;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
