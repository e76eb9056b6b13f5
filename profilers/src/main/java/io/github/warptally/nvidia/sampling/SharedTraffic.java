package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.List;

/** Withholds the figures whose bus also carried traffic that they do not mean. */
final class SharedTraffic {
    /** The most that the sampler's records were seen to grow from an idle device to a busy one is twentyfold. */
    private static final double BUSY_RECORDS_FACTOR = 25;

    private static final double LARGEST_RECORDS_SHARE = 0.02;
    /** One point of the utilisation. */
    private static final double LARGEST_COPIES_SHARE_OF_PEAK = 0.01;

    private static final List<Quantity> COUNTED_WITHOUT_KERNELS = List.of(
            Quantity.DRAM_READ_BYTES,
            Quantity.DRAM_WRITE_BYTES,
            Quantity.L2_BYTES,
            Quantity.PCIE_IN_BYTES,
            Quantity.PCIE_OUT_BYTES,
            Quantity.MILLIJOULES);

    private SharedTraffic() {}

    /** For a benchmark with per-invocation fixtures. If neither launched a kernel, either may still have copied. */
    static void withholdFixtures(Tally tally) {
        if (tally.amount(Quantity.DISPATCHES) == 0) {
            COUNTED_WITHOUT_KERNELS.forEach(quantity -> tally.withhold(quantity, Obstacle.INVOCATION_FIXTURE));
        } else {
            tally.withholdWork(Obstacle.INVOCATION_FIXTURE);
        }
    }

    /** {@code idleRecordBytesPerNano} is what left the device over PCIe while it did nothing but sample. */
    static void withholdMixed(Tally tally, double idleRecordBytesPerNano) {
        double records = idleRecordBytesPerNano
                * (tally.amount(Quantity.SAMPLED_NANOS) + BUSY_RECORDS_FACTOR * tally.amount(Quantity.BUSY_NANOS));
        double out = tally.amount(Quantity.PCIE_OUT_BYTES);
        double copied = tally.amount(Quantity.PCIE_IN_BYTES) + Math.max(0, out - records);
        double moved = tally.amount(Quantity.DRAM_BUSY_BYTES);
        double peak = tally.amount(Quantity.DRAM_BUSY_BYTES_PEAK);
        if (Math.min(copied, moved) > LARGEST_COPIES_SHARE_OF_PEAK * (Double.isNaN(peak) ? moved : peak)) {
            tally.withhold(Quantity.DRAM_BUSY_BYTES, Obstacle.COPIES_SHARE_DRAM);
        }
        if (records > LARGEST_RECORDS_SHARE * out) {
            tally.withhold(Quantity.PCIE_OUT_BYTES, Obstacle.SAMPLER_SHARES_PCIE);
        }
    }
}
