package io.github.warptally.amd;

import static io.github.warptally.metric.Quantity.DRAM_BUSY_BYTES;
import static io.github.warptally.metric.Quantity.DRAM_READ_BYTES;
import static io.github.warptally.metric.Quantity.DRAM_WRITE_BYTES;
import static io.github.warptally.metric.Quantity.L2_HITS;
import static io.github.warptally.metric.Quantity.L2_LOOKUPS;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The AMD counters that mean what one of our quantities means, by the definitions that AMD publishes with
 * rocprofiler-sdk. A pass has room for two counters of GRBM, eight of SQ and four of L2, and PAPI does not check that.
 */
final class AmdEvents {
    private static final String ACTIVE = "GRBM_GUI_ACTIVE";
    private static final int KILOBYTE = 1024;
    /** A CDNA SIMD has 16 lanes for a wave of 64. */
    private static final int CYCLES_AN_INSTRUCTION = 4;
    /** They share one LDS. */
    private static final int SIMDS_A_UNIT = 4;

    /** The unit in which the matrix cores' operations are counted. */
    private static final int MATRIX_OPERATIONS = 512;

    private final Topology.Node node;
    private final String chip;

    private AmdEvents(Topology.Node node) {
        this.node = node;
        chip = node.gpu().chip();
    }

    static List<List<Event>> of(Topology.Node node) {
        var events = new AmdEvents(node);
        return Stream.of(
                        Stream.concat(events.waves().stream(), events.time().stream())
                                .toList(),
                        events.reads(),
                        events.writes(),
                        events.cache(),
                        events.pipes(),
                        events.matrixOperations())
                .filter(pass -> !pass.isEmpty())
                .toList();
    }

    private boolean isVega() {
        return chip.startsWith("gfx9");
    }

    /** CDNA 2 and later. */
    private boolean isInstinct() {
        return chip.matches("gfx9(0a|[45].)");
    }

    private List<Event> waves() {
        List<Event> events = new ArrayList<>(List.of(Event.of("SQ_WAVES", Quantity.WARPS)));
        // The others count instructions only by kind, and the kinds that they offer do not add up to all.
        if (isInstinct()) {
            events.add(Event.of("SQ_INSTS", Quantity.INSTRUCTIONS));
            events.add(Event.of("SQ_LDS_IDX_ACTIVE", Quantity.L1_WORK));
            events.add(
                    Event.of(ACTIVE, Quantity.L1_WORK_PEAK).times((double) node.simds() / SIMDS_A_UNIT / node.dies()));
        }
        events.add(Event.of(isVega() ? "SQ_LDS_BANK_CONFLICT" : "SQC_LDS_BANK_CONFLICT", Quantity.BANK_CONFLICTS));
        return events;
    }

    /** These are cycles until the pass's length is known. PAPI adds up those of all dies. */
    private List<Event> time() {
        double perDie = 1.0 / node.dies();
        List<Event> events = new ArrayList<>(List.of(
                Event.of("GRBM_COUNT", Quantity.SM_CYCLES, Quantity.SAMPLED_NANOS, Quantity.MEASURED_NANOS)
                        .times(perDie),
                Event.of(ACTIVE, Quantity.BUSY_NANOS).times(perDie)));
        if (isInstinct() && node.busBytesANano() > 0) {
            // HBM2e makes two transfers in a cycle of the clock that the driver reports, and HBM3 four.
            double peak = node.busBytesANano() * (chip.equals("gfx90a") ? 2 : 4);
            events.add(Event.of(ACTIVE, Quantity.DRAM_BUSY_BYTES_PEAK).times(perDie * peak));
        }
        return events;
    }

    /** FETCH_SIZE has missed the largest requests on each newer chip, so theirs are added up here. */
    private List<Event> reads() {
        if (chip.startsWith("gfx94")) {
            // Of all requests, those that are neither the smallest nor "bubbles" of 128 bytes have 64.
            return List.of(
                    read("TCC_EA0_RDREQ_sum", 64),
                    read("TCC_EA0_RDREQ_32B_sum", 32 - 64),
                    read("TCC_BUBBLE_sum", 128 - 64));
        }
        if (chip.startsWith("gfx95")) {
            return List.of(
                    read("TCC_EA0_RDREQ_32B_sum", 32),
                    read("TCC_EA0_RDREQ_64B_sum", 64),
                    read("TCC_EA0_RDREQ_128B_sum", 128));
        }
        if (chip.startsWith("gfx120")) {
            // The rest have 256 bytes, for which only the newest ROCm has a name.
            return List.of(
                    read("GL2C_EA_RDREQ_sum", 256),
                    read("GL2C_EA_RDREQ_32B_sum", 32 - 256),
                    read("GL2C_EA_RDREQ_64B_sum", 64 - 256),
                    read("GL2C_EA_RDREQ_128B_sum", 128 - 256));
        }
        return hasSoundSizes() ? List.of(read("FETCH_SIZE", KILOBYTE)) : List.of();
    }

    /** Reads alone make no bandwidth. */
    private Event read(String counter, int bytes) {
        return (hasSoundSizes()
                        ? Event.of(counter, DRAM_READ_BYTES, DRAM_BUSY_BYTES)
                        : Event.of(counter, DRAM_READ_BYTES))
                .times(bytes);
    }

    private List<Event> writes() {
        return hasSoundSizes()
                ? List.of(Event.of("WRITE_SIZE", DRAM_WRITE_BYTES, DRAM_BUSY_BYTES)
                        .times(KILOBYTE))
                : List.of();
    }

    /** ROCm has read only half of gfx115x's L2, and defines no size of writes from gfx12 on. */
    private boolean hasSoundSizes() {
        return chip.matches("gfx(9..|10..|110.)");
    }

    private List<Event> cache() {
        String cache = isVega() ? "TCC" : "GL2C";
        return List.of(Event.of(cache + "_HIT_sum", L2_HITS, L2_LOOKUPS), Event.of(cache + "_MISS_sum", L2_LOOKUPS));
    }

    private List<Event> pipes() {
        if (!isInstinct()) {
            return List.of();
        }
        List<Event> events = new ArrayList<>();
        for (String kind : List.of("ADD", "MUL", "FMA")) {
            events.add(Event.of("SQ_INSTS_VALU_" + kind + "_F32", Quantity.FP32_WORK)
                    .times(CYCLES_AN_INSTRUCTION));
            events.add(Event.of("SQ_INSTS_VALU_" + kind + "_F64", Quantity.FP64_WORK)
                    .times(CYCLES_AN_INSTRUCTION));
        }
        events.add(Event.of("SQ_VALU_MFMA_BUSY_CYCLES", Quantity.TENSOR_WORK));
        events.add(Event.of(ACTIVE, Quantity.FP32_WORK_PEAK, Quantity.FP64_WORK_PEAK, Quantity.TENSOR_WORK_PEAK)
                .times((double) node.simds() / node.dies()));
        return List.copyOf(events);
    }

    /** gfx942 also multiplies in XF32, for which ROCm has no counter there. */
    private List<Event> matrixOperations() {
        String formats = switch (chip) {
            case "gfx90a" -> "I8 F16 BF16 F32 F64";
            case "gfx950" -> "I8 F16 BF16 F32 F64 XF32 F8 F6F4";
            default -> "";
        };
        return Stream.of(formats.split(" "))
                .filter(format -> !format.isEmpty())
                .map(format -> Event.of("SQ_INSTS_VALU_MFMA_MOPS_" + format, Quantity.TENSOR_OPERATIONS)
                        .times(MATRIX_OPERATIONS))
                .toList();
    }
}
