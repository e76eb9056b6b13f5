package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Builds {@code papi_stand_in.c}, and describes an AMD GPU as its kernel driver would. */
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

    /** {@code version} is the driver's number for the architecture, and {@code users} the processes on the GPU. */
    public static Jmh amd(int version, int users) throws IOException {
        Assumptions.assumeFalse(Files.exists(Path.of("/dev/nvidiactl")), "An NVIDIA GPU would be preferred.");
        Path driver = Jmh.newFolder();
        write(driver.resolve("topology/nodes/0/properties"), "cpu_cores_count 2\nsimd_count 0\n");
        write(
                driver.resolve("topology/nodes/1/properties"),
                "simd_count 440\nwave_front_size 64\ngfx_target_version " + version + "\n");
        write(driver.resolve("topology/nodes/1/gpu_id"), "4711\n");
        for (int user = 0; user < users; user++) {
            write(driver.resolve("proc/" + user + "/vram_4711"), "4096\n");
        }
        return Jmh.onThisMachine()
                .with("HSA_MODEL_TOPOLOGY", driver.resolve("topology").toString())
                .with("LD_LIBRARY_PATH", library().getParent().toString());
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
