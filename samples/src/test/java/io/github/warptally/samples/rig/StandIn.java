package io.github.warptally.samples.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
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

    public static synchronized Jmh jmh() {
        if (!built) {
            Needs.that("cc", Needs.works("cc", "--version"), "There is no C compiler for the stand-in.");
            build();
            built = true;
        }
        return Jmh.onThisMachine().with("LD_LIBRARY_PATH", FOLDER.toString());
    }

    public static Jmh with(String fault) {
        return jmh().with("STAND_IN_FAULT", fault);
    }

    /** {@code -prof} with the stand-in named, so that a real CUPTI on this machine is not preferred. */
    public static String profiler(String... options) {
        return "-prof gpu-counters:cupti=" + FOLDER + ";" + String.join(";", options);
    }

    private static void build() {
        try (InputStream source = StandIn.class.getResourceAsStream("stand_in.c")) {
            Files.copy(
                    source, Files.createDirectories(FOLDER).resolve("stand_in.c"), StandardCopyOption.REPLACE_EXISTING);
            Outcome compiler = Outcome.of(new ProcessBuilder(
                            "cc", "-std=c2x", "-shared", "-fPIC", "-O1", "-pthread", "-o", "stand_in.so", "stand_in.c")
                    .directory(FOLDER.toFile()));
            assertThat(compiler.status()).as(compiler.console()).isZero();
            // The loader knows links to one file as one library, so all four share the devices.
            for (String name : List.of("libcuda.so.1", "libnvidia-ml.so.1", "libcupti.so.13", "libnvrtc.so.13")) {
                Files.deleteIfExists(FOLDER.resolve(name));
                Files.createSymbolicLink(FOLDER.resolve(name), Path.of("stand_in.so"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
