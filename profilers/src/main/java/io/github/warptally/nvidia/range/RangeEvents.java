package io.github.warptally.nvidia.range;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.nvidia.cupti.ChipModel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The range profiler's counters behind each metric that it can give. */
final class RangeEvents {
    /** It is counted in every set, to show whether each pass saw the same work. */
    static final String ANCHOR = "sm__inst_executed.sum";

    /** Counted beside the counters that patch the kernels' code, to show whether all of it was patched. */
    static final String PATCHED_ANCHOR = "smsp__sass_inst_executed.sum";

    private static final String THREAD_OPS = "smsp__sass_thread_inst_executed_op_";
    private static final String GLOBAL = "_pipe_lsu_mem_global_op_";

    private static final List<Event> EVENTS = Stream.of(
                    List.of(
                            Event.of(ANCHOR, Quantity.INSTRUCTIONS),
                            Event.of("sm__warps_launched.sum", Quantity.WARPS),
                            Event.of("sm__ctas_launched.sum", Quantity.BLOCKS),
                            Event.of("sm__warps_active.sum", Quantity.WARP_CYCLES),
                            Event.of("sm__warps_active.sum.peak_sustained_active", Quantity.WARP_CYCLES_PEAK),
                            Event.of("dram__bytes_read.sum", Quantity.DRAM_READ_BYTES),
                            Event.of("dram__bytes_write.sum", Quantity.DRAM_WRITE_BYTES),
                            sectors("lts__t_sectors.sum", Quantity.L2_BYTES),
                            // On scattered reads, the hits and the misses add up to far more.
                            Event.of("lts__t_sectors.sum", Quantity.L2_LOOKUPS),
                            Event.of("lts__t_sectors_lookup_hit.sum", Quantity.L2_HITS),
                            Event.of("l1tex__t_sectors.sum", Quantity.L1_SECTORS),
                            Event.of("l1tex__t_sectors_lookup_hit.sum", Quantity.L1_HIT_SECTORS),
                            Event.of("l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum", Quantity.BANK_CONFLICTS),
                            Event.of("l1tex__t_sectors" + GLOBAL + "ld.sum", Quantity.LOAD_SECTORS),
                            Event.of("l1tex__t_requests" + GLOBAL + "ld.sum", Quantity.LOAD_REQUESTS),
                            Event.of("l1tex__t_sectors" + GLOBAL + "st.sum", Quantity.STORE_SECTORS),
                            Event.of("l1tex__t_requests" + GLOBAL + "st.sum", Quantity.STORE_REQUESTS),
                            sectors("l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum", Quantity.LOCAL_BYTES),
                            sectors("l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum", Quantity.LOCAL_BYTES),
                            Event.of("smsp__sass_branch_targets_threads_divergent.sum", Quantity.DIVERGENT_BRANCHES),
                            Event.of("smsp__sass_branch_targets.sum", Quantity.BRANCHES),
                            Event.of("sm__inst_executed_pipe_fma.sum.peak_sustained_elapsed", Quantity.FP32_FLOPS_PEAK)
                                    .times(2 * 32),
                            Event.of("gpu__time_duration.sum", Quantity.PASS_NANOS),
                            Event.of("smsp__warps_active.sum", Quantity.RESIDENT_WARP_CYCLES)),
                    // A half-precision instruction works on a pair. The compiler also loads constants with them, so the
                    // total leaves them out.
                    flops("h", "", 2, Quantity.FP16_FLOPS),
                    flops("f", "", 1, Quantity.FP32_FLOPS, Quantity.FLOPS),
                    flops("d", "", 1, Quantity.FP64_FLOPS, Quantity.FLOPS),
                    List.of(
                            stall("long_scoreboard", Quantity.STALLED_ON_MEMORY),
                            stall("short_scoreboard", Quantity.STALLED_ON_SHARED),
                            stall("lg_throttle", Quantity.STALLED_ON_MEMORY_QUEUE),
                            stall("mio_throttle", Quantity.STALLED_ON_SHARED_QUEUE),
                            stall("barrier", Quantity.STALLED_ON_BARRIER),
                            stall("math_pipe_throttle", Quantity.STALLED_ON_MATH),
                            stall("wait", Quantity.STALLED_ON_DEPENDENCY),
                            stall("branch_resolving", Quantity.STALLED_ON_BRANCH),
                            stall("no_instruction", Quantity.STALLED_ON_FETCH),
                            stall("not_selected", Quantity.STALLED_ON_SCHEDULER)))
            .flatMap(List::stream)
            .toList();

    /** Only some chips have instructions that work on a pair of floats, and count them apart. */
    private static final List<Event> PAIRED_FLOPS = flops("f", "2", 2, Quantity.FP32_FLOPS, Quantity.FLOPS);

    private static final Map<String, String> OTHER_NAMES = Map.of(
            "dram__bytes_read.sum", "dram__bytes_op_read.sum", "dram__bytes_write.sum", "dram__bytes_op_write.sum");

    /** Each chip has its own number formats. Other counters of this family split the same operations further. */
    private static final Pattern TENSOR_FORMAT =
            Pattern.compile("sm__ops_path_tensor_src_(?!.*_(sparsity|realtime)).*");

    /** Any chip with tensor cores has this format, under this name or longer ones. */
    private static final String TENSOR_FP16 = "sm__ops_path_tensor_src_fp16.sum";

    private final Set<String> counters = new LinkedHashSet<>();

    /** CUPTI is loaded. */
    RangeEvents(String chip) {
        try (var model = ChipModel.forRanges(chip)) {
            counters.addAll(model.counters());
        }
    }

    private static Event sectors(String name, Quantity bytes) {
        return Event.of(name, bytes).times(ChipModel.SECTOR_BYTES);
    }

    private static List<Event> flops(String precision, String suffix, int lanes, Quantity... quantities) {
        return Stream.of("add", "mul", "fma")
                .map(kind -> Event.of(THREAD_OPS + precision + kind + suffix + "_pred_on.sum", quantities)
                        .times(kind.equals("fma") ? 2 * lanes : lanes))
                .toList();
    }

    private static Event stall(String reason, Quantity quantity) {
        return Event.of("smsp__warps_issue_stalled_" + reason + ".sum", quantity);
    }

    /** Whether the range profiler gives it on some chip. */
    static boolean gives(Metric metric) {
        return Stream.of(metric.numerator(), metric.denominator())
                .allMatch(quantity -> quantity == Quantity.OPERATIONS
                        || quantity == Quantity.TENSOR_OPERATIONS
                        || EVENTS.stream().anyMatch(event -> event.quantities().contains(quantity)));
    }

    /** Under this chip's names, though it may lack one. Empty if the range profiler does not give the metric. */
    List<Event> behind(Metric metric) {
        if (!gives(metric)) {
            return List.of();
        }
        return Stream.of(
                        EVENTS.stream().map(this::renamed),
                        PAIRED_FLOPS.stream().filter(event -> has(event.name())),
                        tensorFormats())
                .flatMap(events -> events)
                .filter(event -> event.serves(Set.of(metric)))
                .toList();
    }

    private Event renamed(Event event) {
        String other = OTHER_NAMES.get(event.name());
        return other != null && !has(event.name()) && has(other)
                ? new Event(other, event.quantities(), event.factor())
                : event;
    }

    private Stream<Event> tensorFormats() {
        List<String> names = counters.stream()
                .filter(name -> TENSOR_FORMAT.matcher(name).matches())
                // A format's total holds those of its destinations.
                .filter(name -> !name.contains("_dst_") || !counters.contains(name.substring(0, name.indexOf("_dst_"))))
                .map(name -> name + ".sum")
                .toList();
        return (names.isEmpty() ? List.of(TENSOR_FP16) : names)
                .stream().map(name -> Event.of(name, Quantity.TENSOR_OPERATIONS));
    }

    private boolean has(String counter) {
        return counters.contains(counter.substring(0, counter.indexOf('.')));
    }

    /** The compiler loads constants with half-precision FMAs. */
    static boolean countsConstantLoads(Event event) {
        return event.quantities().contains(Quantity.FP16_FLOPS) && event.name().contains("_op_hfma_");
    }

    static boolean patchesCode(String counter) {
        return counter.contains("sass_");
    }

    /** Whether a counter belongs to a unit that all processes share, and so is not saved when their contexts switch. */
    static boolean isShared(String counter) {
        return !counter.matches("(sm|smsp|l1tex|tpc)__.*");
    }
}
