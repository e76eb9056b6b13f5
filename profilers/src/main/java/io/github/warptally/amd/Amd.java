package io.github.warptally.amd;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Gpu;
import io.github.warptally.papi.GpuVendor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** AMD's GPUs for PAPI. They are all of the first one's kind, as far as the table goes. */
public record Amd(List<Topology.Node> nodes) implements GpuVendor {
    /** PAPI's components for them, best first. */
    public static final List<String> COMPONENTS = List.of("rocp_sdk", "rocm");
    /** The chosen GPUs, or else the one that HIP uses by default. Throws if there is none such. */
    public static Amd of(List<Integer> chosen) {
        List<Topology.Node> all = Topology.ofThisMachine().gpus(System.getenv());
        String hipChoice = System.getenv()
                .getOrDefault("HIP_VISIBLE_DEVICES", "")
                .split(",", 2)[0]
                .strip();
        List<Integer> indexes =
                !chosen.isEmpty() ? chosen : List.of(hipChoice.matches("\\d{1,4}") ? Integer.parseInt(hipChoice) : 0);
        for (int index : indexes) {
            if (index >= all.size()) {
                throw new CounterException("There is no GPU " + index + ": ROCm sees " + all.size()
                        + ", numbered from 0 after ROCR_VISIBLE_DEVICES is applied.");
            }
        }
        return new Amd(indexes.stream().map(all::get).toList());
    }

    /** One that need not be here, for its table. */
    public static Amd ofArchitecture(String architecture) {
        if (!architecture.matches("gfx[0-9a-f]{3,4}")) {
            throw new CounterException("'" + architecture + "' is not the name of an architecture, such as gfx90a.");
        }
        return new Amd(List.of(new Topology.Node(new Gpu(0, "AMD " + architecture, architecture, ""), 0, 0)));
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
        return AmdEvents.of(nodes.getFirst().gpu().chip());
    }

    @Override
    public String spell(String component, String event, int device) {
        return component + ":::" + event + ":device=" + device;
    }

    @Override
    public Map<String, String> environment() {
        return Stream.of("PAPI_ROCP_SDK_ROOT", "PAPI_ROCM_ROOT")
                .filter(name -> System.getenv(name) == null && Files.isDirectory(rocm()))
                .collect(Collectors.toMap(name -> name, _ -> rocm().toString()));
    }

    @Override
    public OptionalInt earlyDevice() {
        return OptionalInt.of(nodes.getFirst().gpu().index());
    }

    @Override
    public String whyZero() {
        return "Either the benchmark ran nothing on GPU "
                + nodes.getFirst().gpu().index() + " (name its GPU with device=),"
                + " or it is an RDNA card whose power_dpm_force_performance_level is not profile_standard,"
                + " or Java lacks CAP_PERFMON, or PAPI_ROCP_SDK_DISPATCH_MODE is set,"
                + " or an agent started HIP before PAPI.";
    }

    @Override
    public GpuVendor.Link runtime() {
        return new HipRuntime(nodes);
    }
}
