package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Something that the hardware counts, with the names that it has on one chip or another, best first. */
enum Signal {
    ENGINE_CYCLES(Rollup.SUM, "gr__cycles_elapsed"),
    COMPUTE_CYCLES(Rollup.SUM, "gr__compute_cycles_active"),
    DISPATCHES(Rollup.SUM, "gr__dispatch_count"),
    SM_CYCLES(Rollup.MEAN, "sm__cycles_elapsed"),
    SM_ACTIVE_CYCLES(Rollup.MEAN, "sm__cycles_active"),
    BLOCKS(Rollup.SUM, "gr__ctas_launched gr__ctas_launched_realtime sm__ctas_launched"),
    WARPS(
            Rollup.SUM,
            "tpc__warps_launched_shader_cs sm__warps_launched_shader_cs sm__warps_launched smsp__warps_launched"),
    INSTRUCTIONS(Rollup.SUM_AND_PEAK, "sm__inst_executed_realtime sm__inst_executed smsp__inst_executed"),
    // tpc__warps_active_realtime is not among them: on the H100 it reads a tenth of the truth.
    WARP_CYCLES(
            Rollup.SUM_AND_PEAK,
            "tpc__warps_active_shader_cs_realtime sm__warps_active_shader_cs_realtime tpc__warps_active_shader_cs sm__warps_active smsp__warps_active"),
    DRAM_READ(Rollup.SUM, "dram__bytes_read dram__bytes_op_read fbpa__dram_read_bytes"),
    DRAM_WRITE(Rollup.SUM, "dram__bytes_write dram__bytes_op_write fbpa__dram_write_bytes"),
    DRAM_PEAK(Rollup.PEAK, "dram__bytes"),
    L2_SECTORS(Rollup.SUM, "lts__t_sectors lts__t_sectors_realtime"),
    L1_SECTORS(Rollup.SUM, "l1tex__t_sectors"),
    L1_HITS(Rollup.SUM, "l1tex__t_sectors_lookup_hit"),
    // The ready-made lts__average_t_sector_hit_rate_realtime reads half the truth on the H100.
    L2_HITS(Rollup.SUM, "lts__t_sectors_lookup_hit lts__t_sectors_lookup_hit_realtime"),
    FP32(
            Rollup.SUM_AND_PEAK,
            "sm__inst_executed_pipe_fma_realtime sm__pipe_fma_cycles_active_realtime sm__inst_executed_pipe_fma smsp__inst_executed_pipe_fma sm__pipe_fma_cycles_active"),
    FP64(
            Rollup.SUM_AND_PEAK,
            "sm__pipe_fp64_cycles_active_realtime sm__pipe_fp64_cycles_active sm__inst_executed_pipe_fp64 smsp__inst_executed_pipe_fp64"),
    TENSOR(
            Rollup.SUM_AND_PEAK,
            "sm__pipe_tensor_cycles_active_realtime sm__pipe_tensor_cycles_active smsp__pipe_tensor_cycles_active"),
    PCIE_IN(Rollup.SUM, "pcie__read_bytes"),
    PCIE_OUT(Rollup.SUM, "pcie__write_bytes"),
    CONTEXT_SWITCHES(Rollup.SUM, "gpu__gr_cycles_active_cmd_ctxsw"),
    DRAWS(Rollup.SUM, "fe__draw_count"),
    /** Runs while the GPU idles. Its value is not used: {@link SampleStream} needs the records that it causes. */
    HEARTBEAT(Rollup.SUM, "gpu__scheduler_engine_gr_queue_sync_gpfifo_cycles_idle gr__cycles_idle"),
    ENGINE_ACTIVE_CYCLES(Rollup.SUM, "gr__cycles_active"),
    L1_WAVEFRONTS(Rollup.SUM_AND_PEAK, "l1tex__data_pipe_lsu_wavefronts"),
    ALU(Rollup.SUM_AND_PEAK, "sm__inst_executed_pipe_alu_realtime sm__inst_executed_pipe_alu"),
    SPECIAL(Rollup.SUM_AND_PEAK, "sm__inst_executed_pipe_xu_realtime sm__inst_executed_pipe_xu"),
    MULTIPLIER(Rollup.SUM_AND_PEAK, "sm__inst_executed_pipe_fmaheavy_realtime sm__inst_executed_pipe_fmaheavy"),
    THREAD_INSTRUCTIONS(Rollup.SUM, "sm__thread_inst_executed_pred_on_realtime smsp__thread_inst_executed_pred_on"),
    L1_REQUEST_CYCLES(
            Rollup.SUM, "l1tex__m_l1tex2xbar_req_cycles_active_realtime l1tex__m_l1tex2xbar_req_cycles_active"),
    L2_REQUESTS(Rollup.SUM_AND_PEAK, "lts__t_requests"),
    L2_SM_REQUESTS(Rollup.SUM, "lts__t_requests_srcunit_tex"),
    L2_HOTTEST_REQUESTS(Rollup.MOST_AND_MEAN, "lts__t_requests_srcunit_tex"),
    L2_SM_SECTORS(Rollup.SUM_AND_PEAK, "lts__t_sectors_srcunit_tex"),
    BANK_CONFLICTS(Rollup.SUM, "l1tex__data_bank_conflicts_pipe_lsu_mem_shared"),
    SHARED_ATOMICS(Rollup.SUM, "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom"),
    CONSTANT(Rollup.SUM_AND_PEAK, "idc__request_cycles_active"),
    LOCAL_LOADS(Rollup.SUM, "l1tex__t_sectors_pipe_lsu_mem_local_op_ld"),
    LOCAL_STORES(Rollup.SUM, "l1tex__t_sectors_pipe_lsu_mem_local_op_st");

    /** They find the edges of the window, so no plan does without them. */
    static final List<Signal> ESSENTIAL = List.of(ENGINE_CYCLES, COMPUTE_CYCLES, DISPATCHES, SM_CYCLES);
    /** They guard the counts, and are taken wherever they fit. */
    static final List<Signal> GUARDS = List.of(CONTEXT_SWITCHES, DRAWS, HEARTBEAT);

    /**
     * On the H100 the heartbeat sends records only beside these. Presumably a unit with few counters makes them wide
     * enough never to wrap within a sample.
     */
    static final List<Signal> BALLAST = List.of(BLOCKS, ENGINE_ACTIVE_CYCLES);

    private static final String PEAK_COLUMN = ".sum.peak_sustained_elapsed";

    private enum Rollup {
        SUM,
        MEAN,
        PEAK,
        SUM_AND_PEAK,
        /** Of the one unit that counted the most, and of all of them. */
        MOST_AND_MEAN
    }

    private final Rollup rollup;
    private final String names;

    Signal(Rollup rollup, String names) {
        this.rollup = rollup;
        this.names = names;
    }

    /** What a diagnosis reads, in the groups that must be in one set. */
    static List<List<Signal>> diagnostic() {
        return Stream.concat(
                        Stream.of(
                                        Metric.OCCUPANCY,
                                        Metric.DRAM_UTILIZATION,
                                        Metric.FP32_UTILIZATION,
                                        Metric.FP64_UTILIZATION,
                                        Metric.TENSOR_UTILIZATION,
                                        Metric.L1_HIT_RATE,
                                        Metric.BLOCKS)
                                .map(Signal::behind),
                        Stream.of(
                                List.of(L1_WAVEFRONTS),
                                List.of(ALU),
                                List.of(SPECIAL),
                                List.of(MULTIPLIER),
                                List.of(THREAD_INSTRUCTIONS),
                                List.of(L1_REQUEST_CYCLES),
                                List.of(L2_REQUESTS, L2_SM_REQUESTS, L2_HOTTEST_REQUESTS, L2_SM_SECTORS),
                                List.of(BANK_CONFLICTS),
                                List.of(SHARED_ATOMICS),
                                List.of(CONSTANT),
                                List.of(LOCAL_LOADS, LOCAL_STORES)))
                .toList();
    }

    static List<Signal> behind(Metric metric) {
        return Stream.of(metric.numerator(), metric.denominator())
                .flatMap(quantity -> behind(quantity).stream())
                .distinct()
                .toList();
    }

    /** The signals that a quantity needs beyond the essential ones. */
    static List<Signal> behind(Quantity quantity) {
        return switch (quantity) {
            case BLOCKS -> List.of(BLOCKS);
            case WARPS -> List.of(WARPS);
            case INSTRUCTIONS, INSTRUCTIONS_PEAK -> List.of(INSTRUCTIONS);
            case WARP_CYCLES, WARP_CYCLES_PEAK -> List.of(WARP_CYCLES, SM_ACTIVE_CYCLES);
            case DRAM_READ_BYTES -> List.of(DRAM_READ);
            case DRAM_WRITE_BYTES -> List.of(DRAM_WRITE);
            case DRAM_BUSY_BYTES -> List.of(DRAM_READ, DRAM_WRITE);
            case DRAM_BUSY_BYTES_PEAK -> List.of(DRAM_READ, DRAM_WRITE, DRAM_PEAK);
            case L1_SECTORS, L1_HIT_SECTORS -> List.of(L1_SECTORS, L1_HITS);
            case L2_BYTES -> List.of(L2_SECTORS);
            case L2_HITS, L2_LOOKUPS -> List.of(L2_SECTORS, L2_HITS);
            case FP32_WORK, FP32_WORK_PEAK -> List.of(FP32);
            case FP64_WORK, FP64_WORK_PEAK -> List.of(FP64);
            case TENSOR_WORK, TENSOR_WORK_PEAK -> List.of(TENSOR);
            case PCIE_IN_BYTES -> List.of(PCIE_IN);
            case PCIE_OUT_BYTES -> List.of(PCIE_OUT);
            default -> List.of();
        };
    }

    /** This signal's counters among a chip's. Some are offered only under a group, as in {@code TPC.TriageCompute.}. */
    List<String> candidates(List<String> counters) {
        return Arrays.stream(names.split(" "))
                .flatMap(name -> Stream.concat(
                        counters.stream().filter(name::equals),
                        counters.stream().filter(counter -> counter.endsWith("." + name))))
                .toList();
    }

    /** What is evaluated for a counter: its value, and then its peak if that is needed. */
    List<String> columns(String counter) {
        return switch (rollup) {
            case SUM -> List.of(counter + ".sum");
            case MOST_AND_MEAN -> List.of(counter + ".max", counter + ".avg");
            case MEAN -> List.of(counter + ".avg");
            case PEAK -> List.of(counter + PEAK_COLUMN);
            case SUM_AND_PEAK -> List.of(counter + ".sum", counter + PEAK_COLUMN);
        };
    }
}
