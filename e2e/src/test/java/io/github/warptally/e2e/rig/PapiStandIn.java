package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Builds {@code papi_stand_in.c}, and describes AMD GPUs as their kernel driver would. */
public final class PapiStandIn {
    private static Path library;

    private PapiStandIn() {}

    public static synchronized Path library() {
        if (library == null) {
            // The profiler knows HIP by the name of the file that the benchmark has mapped.
            library = CSource.build("papi_stand_in", "papi-stand-in", List.of("-shared", "-o", "libamdhip64.so"))
                    .resolveSibling("libamdhip64.so");
        }
        return library;
    }

    /** Three boards of one kind, with so many processes on each. Its self-checks are remembered in a new folder. */
    public static Jmh amd(String chip, int users) throws IOException {
        Assumptions.assumeFalse(Files.exists(Path.of("/dev/nvidiactl")), "An NVIDIA GPU would be preferred.");
        int digits = chip.length() - 2;
        int version = 10_000 * Integer.parseInt(chip, 3, digits, 10)
                + 100 * Character.digit(chip.charAt(digits), 16)
                + Character.digit(chip.charAt(digits + 1), 16);
        Path driver = Jmh.newFolder();
        write(driver.resolve("topology/nodes/0/properties"), "cpu_cores_count 2\nsimd_count 0\n");
        for (int id = 1; id <= 3; id++) {
            Path node = driver.resolve("topology/nodes/" + id);
            write(
                    node.resolve("properties"),
                    "simd_count 440\nwave_front_size " + (chip.startsWith("gfx9") ? 64 : 32) + "\nnum_xcc "
                            + (chip.matches("gfx9[45].") ? 8 : 1) + "\ngfx_target_version " + version + "\n");
            write(node.resolve("mem_banks/0/properties"), "width 1024\nmem_clk_max 1000\n");
            write(node.resolve("gpu_id"), id + "\n");
            for (int user = 0; user < users; user++) {
                write(driver.resolve("proc/" + user + "/vram_" + id), "4096\n");
            }
        }
        return Jmh.onThisMachine()
                .quick()
                .with("STAND_IN_CHIP", chip)
                .with("XDG_CACHE_HOME", driver.resolve("cache").toString())
                .with("HSA_MODEL_TOPOLOGY", driver.resolve("topology").toString())
                .with("LD_LIBRARY_PATH", library().getParent().toString());
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
