package io.github.warptally.diagnosis;

import static io.github.warptally.diagnosis.Words.percent;

import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Optional;

/** The rules that name a bottleneck. The first that holds gives it, and none holds on a count that is missing. */
enum LimitRule {
    TRANSFER {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            double rate = pcieRate(evidence);
            return when(
                    waits(evidence) && rate >= TRANSFER_GIGABYTES_PER_SECOND,
                    Bottleneck.of(
                            LimitKind.TRANSFER,
                            "transfer-bound: " + Words.rate(rate) + " over PCIe, and " + busy(evidence),
                            1 / evidence.busy(),
                            "with the data kept on the device"));
        }
    },
    NO_KERNELS {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    evidence.measured().counted(Quantity.DISPATCHES) == 0 && waits(evidence),
                    Bottleneck.unknown("no kernels: the benchmark launched nothing on the GPU"));
        }
    },
    LAUNCH_GAPS {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    waitsWithoutTransfers(evidence) && gapNanos(evidence) < LAUNCH_GAP_NANOS,
                    launchBound(evidence, busy(evidence)));
        }
    },
    HOST {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    waitsWithoutTransfers(evidence) && gapNanos(evidence) >= LAUNCH_GAP_NANOS,
                    Bottleneck.of(
                            LimitKind.HOST,
                            "host-bound: " + busy(evidence),
                            1 / evidence.busy(),
                            "if it never waited"));
        }
    },
    UNKNOWN_WAIT {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    waits(evidence),
                    Bottleneck.unknown("transfer-, launch- or host-bound: " + busy(evidence)
                            + ", and not enough was counted to tell why"));
        }
    },
    EMPTY_KERNELS {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(evidence.kernelNanos() < EMPTY_KERNEL_NANOS, shortKernels(evidence));
        }
    },
    FULL_UNIT {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return Saturation.of(evidence);
        }
    },
    GRID {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    mostlyIdle(evidence) && Fault.blocks(evidence) < Fault.multiprocessors(evidence),
                    Bottleneck.of(
                            LimitKind.GRID,
                            "grid-bound: " + Fault.GRID.evidence(evidence),
                            Fault.GRID.gain(evidence),
                            "with more blocks"));
        }
    },
    /** Atomics on one address take their turns in one slice, at a third of its rate or less. */
    HOT_SLICE {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    hotSlice(evidence) >= HOT_SLICE_SHARE && sliceExcess(evidence) >= HOT_SLICE_EXCESS,
                    Bottleneck.of(
                            LimitKind.ATOMICS,
                            "atomics-bound: one slice of L2 gets " + Math.round(sliceExcess(evidence))
                                    + " times its share of the requests, as atomics on few addresses do",
                            Saturation.gainByCaches(evidence),
                            "with partial sums in each block"));
        }
    },
    /** Filling and emptying the multiprocessors takes a few microseconds, however even the blocks are. */
    RAMPS {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(isUneven(evidence) && evidence.kernelNanos() < RAMPED_KERNEL_NANOS, shortKernels(evidence));
        }
    },
    IMBALANCE {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return when(
                    isUneven(evidence) && evidence.kernelNanos() >= RAMPED_KERNEL_NANOS,
                    Bottleneck.of(
                            LimitKind.IMBALANCE,
                            "imbalance-bound: multiprocessors idle " + percent(1 - evidence.active())
                                    + " of the time while a few blocks finish",
                            Fault.GRID.gain(evidence),
                            "with even work"));
        }
    },
    LATENCY {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            double fullest = Resource.fullest(Resource.ALL, evidence);
            double occupancy = evidence.ratio(Quantity.WARP_CYCLES, Quantity.WARP_CYCLES_PEAK);
            return when(
                    nothingIsFull(evidence) && evidence.active() >= Saturation.FULL,
                    Bottleneck.of(
                            LimitKind.LATENCY,
                            "latency-bound: no unit is above " + percent(fullest) + " of peak"
                                    + (Double.isNaN(occupancy) ? "" : ", with " + percent(occupancy) + " occupancy"),
                            evidence.gain(fullest),
                            "with more warps or more independent work in each"));
        }
    },
    UNKNOWN {
        @Override
        Optional<Bottleneck> apply(Evidence evidence) {
            return Optional.of(Bottleneck.unknown("kernel-bound: " + busy(evidence)
                    + Saturation.fullest(evidence)
                            .map(unit -> ", and " + unit.load(evidence))
                            .orElse("")));
        }
    };

    /** Under this share of the time, the GPU mostly waits for the host. */
    private static final double BUSY = 0.5;
    /** Launching alone moves under 1 GB/s over PCIe. */
    private static final double TRANSFER_GIGABYTES_PER_SECOND = 2;
    /** A launch and the wait for it take about 10 us, so longer gaps are the host's own work. */
    private static final double LAUNCH_GAP_NANOS = 30_000;
    /** An empty kernel keeps the GPU busy for about 1 us. */
    private static final double EMPTY_KERNEL_NANOS = 3000;

    private static final double RAMPED_KERNEL_NANOS = 15_000;
    private static final double HOT_SLICE_SHARE = 0.15;
    private static final double HOT_SLICE_EXCESS = 4;

    abstract Optional<Bottleneck> apply(Evidence evidence);

    /** Whether the limit lies inside the kernels, so that further counters can tell more. */
    static boolean dependsOnKernels(Evidence evidence) {
        return evidence.busy() >= BUSY && !(evidence.kernelNanos() < EMPTY_KERNEL_NANOS);
    }

    private static Optional<Bottleneck> when(boolean holds, Bottleneck bottleneck) {
        return holds ? Optional.of(bottleneck) : Optional.empty();
    }

    private static boolean waits(Evidence evidence) {
        return evidence.busy() < BUSY;
    }

    private static boolean waitsWithoutTransfers(Evidence evidence) {
        return waits(evidence) && pcieRate(evidence) < TRANSFER_GIGABYTES_PER_SECOND;
    }

    private static String busy(Evidence evidence) {
        return "the GPU is busy " + percent(evidence.busy()) + " of the time";
    }

    /** Downloads that are too small to tell from the sampler's own records are too small to matter. */
    private static double pcieRate(Evidence evidence) {
        Tally measured = evidence.measured();
        double out = measured.isWithheld(Quantity.PCIE_OUT_BYTES, Obstacle.SAMPLER_SHARES_PCIE)
                ? 0
                : measured.counted(Quantity.PCIE_OUT_BYTES);
        return (measured.counted(Quantity.PCIE_IN_BYTES) + out) / measured.counted(Quantity.MEASURED_NANOS);
    }

    private static double gapNanos(Evidence evidence) {
        return evidence.kernelNanos() * (1 / evidence.busy() - 1);
    }

    private static Bottleneck shortKernels(Evidence evidence) {
        return launchBound(evidence, "a kernel lasts only " + Words.decimal(evidence.kernelNanos() / 1000) + " us");
    }

    /** An operation's launches can become one, whose work then fills the device. */
    private static Bottleneck launchBound(Evidence evidence, String sign) {
        Tally measured = evidence.measured();
        double floor = measured.counted(Quantity.DISPATCHES) > measured.counted(Quantity.OPERATIONS)
                ? Evidence.largest(
                        evidence.launchShare(),
                        evidence.busy() * evidence.dataFloor(),
                        evidence.busy() * Resource.fullest(Resource.EXECUTION, evidence))
                : evidence.busy();
        return Bottleneck.of(
                LimitKind.LAUNCH, "launch-bound: " + sign, 1 / Math.min(1, floor), "with fewer, larger launches");
    }

    private static double hotSlice(Evidence evidence) {
        double mean = evidence.ratio(Quantity.L2_SM_REQUESTS, Quantity.L2_REQUESTS_PEAK);
        return mean == 0 ? 0 : mean * sliceExcess(evidence);
    }

    private static double sliceExcess(Evidence evidence) {
        return evidence.ratio(Quantity.L2_HOTTEST_REQUESTS, Quantity.L2_MEAN_REQUESTS);
    }

    private static boolean nothingIsFull(Evidence evidence) {
        return Resource.ALL.stream().allMatch(unit -> unit.claimAtMost(evidence) < Saturation.FULL)
                && (hotSlice(evidence) < HOT_SLICE_SHARE || sliceExcess(evidence) < HOT_SLICE_EXCESS);
    }

    /** No unit inside a multiprocessor can then be full, and few multiprocessors can fill only DRAM. */
    private static boolean mostlyIdle(Evidence evidence) {
        return evidence.active() < Saturation.FULL && Resource.DRAM.share(evidence) < Saturation.FULL;
    }

    private static boolean isUneven(Evidence evidence) {
        return mostlyIdle(evidence)
                && Fault.blocks(evidence) >= Fault.multiprocessors(evidence)
                && nothingIsFull(evidence);
    }
}
