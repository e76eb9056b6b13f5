package io.github.warptally.nvidia.sampling;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.warptally.metric.Quantity;
import io.github.warptally.nvidia.cupti.ChipModel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What a device did in one sampling interval. One instance is reused for all of them. */
public final class Sample {

    /** Above the sampler's own records, and far below a copy. */
    private static final double IDLE_PCIE_BYTES_PER_NANO = 0.2;
    /** Above what a display reads. */
    private static final double IDLE_DRAM_SHARE = 0.05;

    private final int[] columns;
    private final double[] values;
    private double nanos;
    private long endNanos;

    Sample(Plan plan) {
        columns = Arrays.stream(Signal.values()).mapToInt(plan::column).toArray();
        values = new double[plan.columns().size()];
    }

    /** Takes the evaluated columns, and says whether all of them have arrived. */
    boolean read(MemorySegment evaluated) {
        MemorySegment.copy(evaluated, JAVA_DOUBLE, 0, values, 0, values.length);
        for (double value : values) {
            if (!Double.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    void setNanos(double nanos) {
        this.nanos = nanos;
    }

    /** On the clock of CUPTI's records. One that lost its timestamp is taken to be as long as the one before. */
    public long endNanos() {
        return endNanos;
    }

    void setEndNanos(long endNanos) {
        this.endNanos = endNanos;
    }

    public double nanos() {
        return nanos;
    }

    /** Adds the hardware's own values, in the order of the plan's columns. */
    public void addTo(double[] sums) {
        Arrays.setAll(sums, i -> sums[i] + values[i]);
    }

    /** NaN if the plan lacks the signal. */
    double value(Signal signal) {
        return column(signal, 0);
    }

    boolean isIdle() {
        // Written so that a signal that the plan lacks raises no doubt.
        return !(value(Signal.COMPUTE_CYCLES) > 0
                || value(Signal.DISPATCHES) > 0
                || value(Signal.PCIE_IN) > IDLE_PCIE_BYTES_PER_NANO * nanos
                || value(Signal.PCIE_OUT) > IDLE_PCIE_BYTES_PER_NANO * nanos
                || dramBytes() > IDLE_DRAM_SHARE * value(Signal.DRAM_PEAK));
    }

    /** This sample's part of a quantity. Shares are taken here, because the clocks change from sample to sample. */
    public double amount(Quantity quantity) {
        double busy = value(Signal.COMPUTE_CYCLES) > 0 ? value(Signal.COMPUTE_CYCLES) / value(Signal.ENGINE_CYCLES) : 0;
        return switch (quantity) {
            case SAMPLED_NANOS -> nanos;
            case BUSY_NANOS -> busy * nanos;
            case SM_CYCLES -> value(Signal.SM_CYCLES);
            case DISPATCHES -> value(Signal.DISPATCHES);
            case BLOCKS -> value(Signal.BLOCKS);
            case WARPS -> value(Signal.WARPS);
            case INSTRUCTIONS -> value(Signal.INSTRUCTIONS);
            case INSTRUCTIONS_PEAK -> busy * peak(Signal.INSTRUCTIONS);
            case WARP_CYCLES -> value(Signal.WARP_CYCLES);
            case WARP_CYCLES_PEAK ->
                value(Signal.SM_ACTIVE_CYCLES) > 0
                        ? peak(Signal.WARP_CYCLES) * value(Signal.SM_ACTIVE_CYCLES) / value(Signal.SM_CYCLES)
                        : 0;
            case DRAM_READ_BYTES -> value(Signal.DRAM_READ);
            case DRAM_WRITE_BYTES -> value(Signal.DRAM_WRITE);
            case DRAM_BUSY_BYTES -> busy > 0 ? dramBytes() : 0;

            case DRAM_BUSY_BYTES_PEAK -> busy * value(Signal.DRAM_PEAK);
            case L1_SECTORS -> value(Signal.L1_SECTORS);
            case L1_HIT_SECTORS -> value(Signal.L1_HITS);
            case L2_BYTES -> ChipModel.SECTOR_BYTES * value(Signal.L2_SECTORS);
            case L2_HITS -> value(Signal.L2_HITS);
            case L2_LOOKUPS -> value(Signal.L2_SECTORS);
            case FP32_WORK -> value(Signal.FP32);
            case FP32_WORK_PEAK -> busy * peak(Signal.FP32);
            case FP64_WORK -> value(Signal.FP64);
            case FP64_WORK_PEAK -> busy * peak(Signal.FP64);
            case TENSOR_WORK -> value(Signal.TENSOR);
            case TENSOR_WORK_PEAK -> busy * peak(Signal.TENSOR);
            case PCIE_IN_BYTES -> value(Signal.PCIE_IN);
            case PCIE_OUT_BYTES -> value(Signal.PCIE_OUT);
            case SM_ACTIVE_NANOS ->
                value(Signal.SM_ACTIVE_CYCLES) == 0
                        ? 0
                        : nanos * value(Signal.SM_ACTIVE_CYCLES) / value(Signal.SM_CYCLES);
            case L1_WORK -> value(Signal.L1_WAVEFRONTS);
            case L1_WORK_PEAK -> busy * peak(Signal.L1_WAVEFRONTS);
            case ALU_WORK -> value(Signal.ALU);
            case ALU_WORK_PEAK -> busy * peak(Signal.ALU);
            case SPECIAL_WORK -> value(Signal.SPECIAL);
            case SPECIAL_WORK_PEAK -> busy * peak(Signal.SPECIAL);
            case MULTIPLIER_WORK -> value(Signal.MULTIPLIER);
            case MULTIPLIER_WORK_PEAK -> busy * peak(Signal.MULTIPLIER);
            case CONSTANT_WORK -> value(Signal.CONSTANT);
            case CONSTANT_WORK_PEAK -> busy * peak(Signal.CONSTANT);
            case L2_REQUESTS -> value(Signal.L2_REQUESTS);
            case L2_REQUESTS_PEAK -> busy * peak(Signal.L2_REQUESTS);
            case L2_SM_REQUESTS -> value(Signal.L2_SM_REQUESTS);
            case L2_SM_SECTORS -> value(Signal.L2_SM_SECTORS);
            case L2_SM_SECTORS_PEAK -> busy * peak(Signal.L2_SM_SECTORS);
            case L2_HOTTEST_REQUESTS -> value(Signal.L2_HOTTEST_REQUESTS);
            case L2_MEAN_REQUESTS -> column(Signal.L2_HOTTEST_REQUESTS, 1);
            case L1_REQUEST_CYCLES -> value(Signal.L1_REQUEST_CYCLES);
            case THREAD_INSTRUCTIONS -> value(Signal.THREAD_INSTRUCTIONS);

            case BANK_CONFLICTS -> value(Signal.BANK_CONFLICTS);
            case SHARED_ATOMIC_WORK -> value(Signal.SHARED_ATOMICS);
            case LOCAL_SECTORS -> value(Signal.LOCAL_LOADS) + value(Signal.LOCAL_STORES);
            default -> 0;
        };
    }

    private double dramBytes() {
        return value(Signal.DRAM_READ) + value(Signal.DRAM_WRITE);
    }

    private double peak(Signal signal) {
        return column(signal, 1);
    }

    @SuppressWarnings("EnumOrdinal") // A map would box.
    private double column(Signal signal, int offset) {
        int column = columns[signal.ordinal()];
        return column < 0 ? Double.NaN : values[column + offset];
    }
}
