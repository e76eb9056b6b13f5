package io.github.warptally.nvidia;

import static io.github.warptally.metric.Quantity.BLOCKS;
import static io.github.warptally.metric.Quantity.DRAM_READ_BYTES;
import static io.github.warptally.metric.Quantity.DRAM_WRITE_BYTES;
import static io.github.warptally.metric.Quantity.INSTRUCTIONS;
import static io.github.warptally.metric.Quantity.L1_HIT_SECTORS;
import static io.github.warptally.metric.Quantity.L1_SECTORS;
import static io.github.warptally.metric.Quantity.L2_BYTES;
import static io.github.warptally.metric.Quantity.WARPS;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.Event;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.driver.WorkerContext;
import io.github.warptally.papi.GpuVendor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * NVIDIA's GPUs for PAPI's cuda component.
 *
 * @param devices none for the one that the benchmark uses
 */
public record Nvidia(List<Integer> devices) implements GpuVendor {
    /** PAPI does not check that several events fit one pass, and a set that does not locks the device. The L2's hits and misses do not. */
    private static final List<List<Event>> PASSES = List.of(
            List.of(
                    Event.of("sm__warps_launched", WARPS),
                    Event.of("sm__ctas_launched", BLOCKS),
                    Event.of("sm__inst_executed", INSTRUCTIONS)),
            List.of(Event.of("dram__bytes_read", DRAM_READ_BYTES), Event.of("dram__bytes_write", DRAM_WRITE_BYTES)),
            List.of(Event.of("lts__t_sectors", L2_BYTES).times(ChipModel.SECTOR_BYTES)),
            List.of(Event.of("l1tex__t_sectors", L1_SECTORS), Event.of("l1tex__t_sectors_lookup_hit", L1_HIT_SECTORS)));

    @Override
    public List<String> components() {
        return List.of("cuda");
    }

    @Override
    public List<List<Event>> passes() {
        return PASSES;
    }

    @Override
    public String spell(String component, String event, int device) {
        return component + ":::" + event + (event.contains(":stat=") ? "" : ":stat=sum") + ":device=" + device;
    }

    /** The component knows only the oldest of the toolkit's layouts. */
    @Override
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        Map.of("PAPI_CUDA_CUPTI", "cupti", "PAPI_CUDA_PERFWORKS", "nvperf_host", "PAPI_CUDA_RUNTIME", "cudart")
                .forEach((variable, library) -> ToolkitSearch.onThisMachine().find(library).stream()
                        .filter(_ -> System.getenv(variable) == null && System.getenv("PAPI_CUDA_ROOT") == null)
                        .findFirst()
                        .ifPresent(file -> environment.put(variable, file.toString())));
        return environment;
    }

    /** An event that is added before the benchmark has a context would be counted in another. */
    @Override
    public List<Integer> earlyDevices() {
        return List.of();
    }

    @Override
    public String whyZero() {
        return "PAPI counts one context, and the benchmark ran nothing in the one that its thread has current.";
    }

    @Override
    public GpuVendor.Link runtime() {
        return new WorkerContext(devices, "");
    }
}
