package io.github.warptally.amd;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Gpu;
import io.github.warptally.papi.GpuVendor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** AMD's GPUs for PAPI. They are all of the first one's kind, as far as the table goes. */
public record Amd(List<Topology.Node> nodes) implements GpuVendor {
    private static final String SDK_COMPONENT = "rocp_sdk";
    private static final String DISPATCH_MODE = "PAPI_ROCP_SDK_DISPATCH_MODE";

    /** PAPI's components for them, best first. */
    public static final List<String> COMPONENTS = List.of(SDK_COMPONENT, "rocm");
    /** The chosen GPUs, or else the one that HIP uses by default. Throws if there is none such. */
    public static Amd of(List<Integer> chosen) {
        Topology topology = Topology.ofThisMachine();
        if (chosen.isEmpty()) {
            return new Amd(List.of(topology.hipDevices(System.getenv()).stream()
                    .findFirst()
                    .orElseThrow(() -> new CounterException("No AMD GPU is visible. Check ROCR_VISIBLE_DEVICES, "
                            + String.join(", ", Topology.HIP_MASKS) + "."))));
        }
        List<Topology.Node> all = topology.gpus(System.getenv());
        for (int index : chosen) {
            if (index >= all.size()) {
                throw new CounterException("There is no GPU " + index + ": ROCm sees " + all.size()
                        + ", numbered from 0 after ROCR_VISIBLE_DEVICES is applied.");
            }
        }
        return new Amd(chosen.stream().map(all::get).toList());
    }

    /** One that need not be here, for its table. */
    public static Amd ofArchitecture(String architecture) {
        if (!architecture.matches("gfx[0-9a-f]{3,4}")) {
            throw new CounterException("'" + architecture + "' is not the name of an architecture, such as gfx90a.");
        }
        return new Amd(
                List.of(new Topology.Node(new Gpu(0, "AMD " + architecture, architecture, ""), 0, 0, "", 0, 1, 1, 1)));
    }

    /** Whether this machine's GPU is AMD's. A processor's own graphics do not count beside an NVIDIA card. */
    public static boolean isTheVendor() {
        return !Files.exists(Path.of("/dev/nvidiactl"))
                && !Topology.ofThisMachine().gpus(Map.of()).isEmpty();
    }

    public static Path rocm() {
        return Path.of(System.getenv().getOrDefault("ROCM_PATH", "/opt/rocm"));
    }

    @Override
    public List<String> components() {
        return COMPONENTS;
    }

    @Override
    public List<List<Event>> passes() {
        return AmdEvents.of(nodes.getFirst());
    }

    /** rocp_sdk numbers the GPUs before any mask, and rocm as ROCm's runtime does. */
    @Override
    public String spell(String component, String event, int device) {
        int board = nodes.stream()
                .filter(node -> node.gpu().index() == device)
                .findFirst()
                .orElseThrow()
                .board();
        return component + ":::" + event + ":device=" + (component.equals(SDK_COMPONENT) ? board : device);
    }

    @Override
    public Map<String, String> environment() {
        return Stream.of("PAPI_ROCP_SDK_ROOT", "PAPI_ROCM_ROOT")
                .filter(name -> System.getenv(name) == null && Files.isDirectory(rocm()))
                .collect(Collectors.toMap(name -> name, _ -> rocm().toString()));
    }

    @Override
    public List<Integer> earlyDevices() {
        return nodes.stream().map(node -> node.gpu().index()).toList();
    }

    @Override
    public String whyZero() {
        return "Either the benchmark ran nothing on GPU "
                + nodes.getFirst().gpu().index() + " (name its GPU with device=),"
                + " or it is an RDNA card whose power_dpm_force_performance_level is not profile_standard,"
                + " or Java lacks CAP_PERFMON,"
                + " or an agent started HIP before PAPI,"
                + " or the machine's first GPU is of another kind, whose counters rocp_sdk then takes for all.";
    }

    @Override
    public GpuVendor.Link runtime() {
        if (System.getenv(DISPATCH_MODE) != null) {
            throw new CounterException(
                    "With " + DISPATCH_MODE + ", PAPI runs kernels one at a time and can miss the last. Unset it.");
        }
        return new HipRuntime(nodes);
    }
}
