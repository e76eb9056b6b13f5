package io.github.warptally.cli;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs one of the samples with counters. */
@Command(description = "Run the variants of one lesson with the GPU's counters.")
final class Demo implements Callable<Integer> {
    /** Each is named after its benchmark method. */
    enum Topic {
        SAXPY,
        TRANSPOSE,
        REDUCTION,
        PRODUCT,
        LAUNCHES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "LESSON",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    Topic topic = Topic.TRANSPOSE;

    @Override
    public Integer call() throws IOException, InterruptedException, URISyntaxException {
        Path benchmarks = Path.of(Demo.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .resolve("../../../samples/target/benchmarks.jar")
                .normalize();
        if (!Files.isRegularFile(benchmarks)) {
            throw new IOException(benchmarks + " is missing. Start the demo with ./warptally, which builds it.");
        }
        Process jmh = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--sun-misc-unsafe-memory-access=allow",
                        "-jar",
                        benchmarks.toString(),
                        "\\." + topic + "$",
                        "-prof",
                        "gpu-counters",
                        "-foe",
                        "true")
                .inheritIO()
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            jmh.descendants().forEach(ProcessHandle::destroy);
            jmh.destroy();
        }));
        if (jmh.waitFor() != 0) {
            throw new IOException("The demo needs an NVIDIA GPU, CUPTI and NVRTC. What stopped it is above.");
        }
        return 0;
    }
}
