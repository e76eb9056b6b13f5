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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * AMD's GPUs as their kernel driver describes them. It is the same under every ROCm, whose own structs are not.
 *
 * @param folder the driver's "topology" folder
 */
public record Topology(Path folder) {
    /** One GPU. {@code id} is the driver's, and {@code gpu.index()} is ROCm's. */
    public record Node(Gpu gpu, long id, int waveSize) implements Serializable {}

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
        for (Path node : visible(all, environment.get("ROCR_VISIBLE_DEVICES"))) {
            String architecture = architecture(property(node, "gfx_target_version"));
            String driver = text(Path.of("/sys/module/amdgpu/version"));
            gpus.add(new Node(
                    new Gpu(
                            gpus.size(),
                            "AMD " + architecture,
                            architecture,
                            driver.isEmpty() ? System.getProperty("os.version") : driver),
                    number(text(node.resolve("gpu_id"))),
                    (int) property(node, "wave_front_size")));
        }
        return gpus;
    }

    private static List<Path> visible(List<Path> all, @Nullable String choice) {
        if (choice == null) {
            return all;
        }
        return Stream.of(choice.split(","))
                .map(String::strip)
                .flatMap(item -> IntStream.range(0, all.size())
                        .filter(i -> item.equals(Integer.toString(i))
                                || item.equalsIgnoreCase(
                                        "GPU-" + HexFormat.of().toHexDigits(property(all.get(i), "unique_id"))))
                        .mapToObj(all::get))
                .toList();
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
