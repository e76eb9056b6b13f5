package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Builds {@code stand_in.c} and puts it where the profiler looks for NVIDIA's libraries. */
public final class StandIn {
    public static final Path FOLDER = Jmh.TARGET.resolve("stand-in");
    private static boolean built;

    private StandIn() {}

    /** Builds the stand-in, or a source that includes it, under the names of NVIDIA's libraries. */
    public static Path build(String source, String folderName) {
        return CSource.build(
                source,
                folderName,
                List.of("-shared", "-I" + Jmh.TARGET.resolve("test-classes/io/github/warptally/e2e/rig")),
                "libcuda.so.1",
                "libnvidia-ml.so.1",
                "libcupti.so.13",
                "libnvrtc.so.13");
    }

    public static synchronized Jmh jmh() {
        if (!built) {
            Path library = build("stand_in", "stand-in");
            // A link would count as loaded already, and not be mapped under this name.
            try {
                for (String driver : List.of("libnvidia-opencl.so.1", "libnvidia-glcore.so.999.1")) {
                    Files.copy(library, FOLDER.resolve(driver), StandardCopyOption.REPLACE_EXISTING);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            built = true;
        }
        return Jmh.onThisMachine()
                .quick()
                .with("LD_LIBRARY_PATH", FOLDER.toString())
                .with("STAND_IN_STATE", Jmh.newFolder().resolve("boards").toString());
    }

    public static Jmh with(String fault) {
        return jmh().with("STAND_IN_FAULT", fault);
    }

    /** {@code -prof} with the stand-in named, so that a real CUPTI on this machine is not preferred. */
    public static String profiler(String... options) {
        return "-prof gpu-counters:cupti=" + FOLDER + ";" + String.join(";", options);
    }
}
