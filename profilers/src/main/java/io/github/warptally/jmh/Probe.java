package io.github.warptally.jmh;

import io.github.warptally.counter.CounterException;
import io.github.warptally.nvidia.Survey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Surveys the machine in a JVM of its own, before any benchmark runs, so that the host never holds the GPU. */
final class Probe {
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    private static final long LIMIT_SECONDS = 120;

    private Probe() {}

    /** Leaves the survey in the exchange, or throws the reason why nothing can be counted. */
    static void run(Exchange exchange) {
        int status = launch(exchange);
        Object answer = exchange.read(Exchange.Slot.SURVEY, Object.class)
                .orElseThrow(() -> new CounterException("The check of the GPU crashed with status " + status
                        + ". Try another CUPTI with cupti=PATH.\n" + firstLines(exchange.probeLog())));
        if (answer instanceof String refusal) {
            throw new CounterException(refusal);
        }
    }

    private static int launch(Exchange exchange) {
        var command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        NATIVE_ACCESS,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:+ErrorFileToStdout",
                        "-XX:-CreateCoredumpOnCrash",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Probe.class.getName(),
                        exchange.folder().toString())
                .redirectErrorStream(true)
                .redirectOutput(exchange.probeLog().toFile());
        try {
            Process process = command.start();
            if (process.onExit()
                    .completeOnTimeout(process, LIMIT_SECONDS, TimeUnit.SECONDS)
                    .join()
                    .isAlive()) {
                process.destroyForcibly();
                throw new CounterException(
                        "The GPU's driver did not answer in " + LIMIT_SECONDS + " s. Check it with nvidia-smi.");
            }
            return process.exitValue();
        } catch (IOException e) {
            throw new CounterException("Cannot start a JVM to check the GPU: " + e.getMessage());
        }
    }

    private static String firstLines(Path log) {
        try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.length() > 1 && !line.startsWith("\t"))
                    .limit(8)
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            return e.toString();
        }
    }

    public static void main(String[] args) {
        var exchange = new Exchange(Path.of(args[0]));
        GpuOptions options =
                exchange.read(Exchange.Slot.OPTIONS, GpuOptions.class).orElseThrow();
        try {
            Path cupti = options.cupti() == null ? null : Path.of(options.cupti());
            exchange.write(Exchange.Slot.SURVEY, Survey.take(cupti, options.devices(), options.metrics()));
        } catch (CounterException e) {
            exchange.write(Exchange.Slot.SURVEY, e.getMessage());
        }
    }
}
