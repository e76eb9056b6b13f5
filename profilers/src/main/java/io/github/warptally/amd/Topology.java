package io.github.warptally.amd;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.Gpu;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * AMD's GPUs as their kernel driver describes them. It is the same under every ROCm, whose own structs are not.
 *
 * @param folder the driver's "topology" folder
 */
public record Topology(Path folder) {
    /**
     * One GPU. {@code gpu.index()} is ROCm's number for it, after {@code ROCR_VISIBLE_DEVICES}.
     *
     * @param board its number before any mask
     * @param id the driver's
     * @param dies those of its compute dies, each of which has its own counters
     * @param busBytesANano the memory's width times its highest clock, or 0
     */
    public record Node(
            Gpu gpu, int board, long id, String uuid, int waveSize, int simds, int dies, double busBytesANano)
            implements Serializable {}

    /** HIP follows the first of these that is set. */
    static final List<String> HIP_MASKS = List.of("HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL");

    /** ROCm itself reads another folder where this variable says so. */
    public static Topology ofThisMachine() {
        return new Topology(Path.of(System.getenv().getOrDefault("HSA_MODEL_TOPOLOGY", "/sys/class/kfd/kfd/topology")));
    }

    /** In the order in which ROCm's runtime numbers them. */
    public List<Node> gpus(Map<String, String> environment) {
        List<Path> all = ToolkitSearch.glob(folder, "nodes/*")
                .filter(node -> property(node, "simd_count") > 0)
                .sorted(Comparator.comparingInt(
                        node -> Integer.parseInt(node.getFileName().toString())))
                .toList();
        List<Node> gpus = new ArrayList<>();
        String mask = environment.get("ROCR_VISIBLE_DEVICES");
        for (Path node : mask == null ? all : DeviceMask.apply(mask, all, Topology::uuid)) {
            String architecture = architecture(property(node, "gfx_target_version"));
            Path memory = node.resolve("mem_banks/0");
            String driver = text(Path.of("/sys/module/amdgpu/version"));
            gpus.add(new Node(
                    new Gpu(
                            gpus.size(),
                            "AMD " + architecture,
                            architecture,
                            driver.isEmpty() ? System.getProperty("os.version") : driver),
                    all.indexOf(node),
                    number(text(node.resolve("gpu_id"))),
                    uuid(node),
                    (int) property(node, "wave_front_size"),
                    (int) property(node, "simd_count"),
                    (int) Math.max(1, property(node, "num_xcc")),
                    (double) (property(memory, "width") / Byte.SIZE * property(memory, "mem_clk_max")) / 1000));
        }
        return gpus;
    }

    /** Those that HIP offers, in its order. */
    List<Node> hipDevices(Map<String, String> environment) {
        List<Node> gpus = gpus(environment);
        return HIP_MASKS.stream()
                .map(name -> environment.getOrDefault(name, ""))
                .filter(mask -> !mask.isEmpty())
                .findFirst()
                .map(mask -> DeviceMask.apply(mask, gpus, Node::uuid))
                .orElse(gpus);
    }

    private static String uuid(Path node) {
        long id = property(node, "unique_id");
        return id == 0 ? "" : HexFormat.of().toHexDigits(id);
    }

    /** The driver writes gfx90a as 90010: two decimal digits each for the minor version and the stepping. */
    static String architecture(long version) {
        return "gfx" + version / 10_000 + Long.toHexString(version / 100 % 100) + Long.toHexString(version % 100);
    }

    /** The processes that hold memory on the GPU. In a container they have the host's numbers. */
    long users(Node node) {
        return ToolkitSearch.glob(folder.resolveSibling("proc"), "*/vram_" + node.id)
                .filter(file -> number(text(file)) > 0)
                .count();
    }

    private static long property(Path node, String name) {
        return text(node.resolve("properties"))
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToLong(line -> number(line.substring(name.length() + 1)))
                .findFirst()
                .orElse(0);
    }

    private static long number(String text) {
        return text.matches("\\d+") ? Long.parseUnsignedLong(text) : 0;
    }

    /** The files of a GPU that a container was not given cannot be read. */
    private static String text(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            return "";
        }
    }
}
