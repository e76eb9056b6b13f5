package io.github.warptally.e2e.workload;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Properties;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Benchmarks that take as long as their build says, and that write down in which order their forks ran. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
public class Paced {
    /** While this file exists, a fork that finds so many lines in the journal hangs. */
    public static final Path HANG_AT = Path.of(".hang-at");

    /** By its name, it is no file that a benchmark loads, so ab reuses its forks though it has grown. */
    public static final Path JOURNAL = Path.of("journal.log");

    /** Stands for a file outside the jar. If it is there, it sets the pace. */
    public static final Path KERNEL = Path.of("kernel");

    public static final int FLOOD_MEGABYTES = 64;

    @Param({"a,b", "c d"})
    public String variant;

    private String pace;

    /** What the build on the class path says of itself. */
    static Properties build() throws IOException {
        var build = new Properties();
        try (InputStream in = Paced.class.getResourceAsStream("/pace.properties")) {
            build.load(in);
        }
        return build;
    }

    @Setup
    public void setUp() throws IOException, InterruptedException {
        Properties build = build();
        pace = Files.exists(KERNEL) ? Files.readString(KERNEL) : build.getProperty(variant.substring(0, 1), "10");
        Files.writeString(
                JOURNAL,
                build.getProperty("name") + " " + variant + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        if (pace.equals("by-turns")) {
            // As a busy machine might: the second and the third fork are slow, and both are head's.
            pace = Files.readAllLines(JOURNAL).size() / 2 == 1 ? "100" : "10";
        }
        if (pace.equals("flood")) {
            byte[] part = "x".repeat(1 << 16).getBytes(StandardCharsets.US_ASCII);
            for (int i = 0; i < FLOOD_MEGABYTES << 4; i++) {
                System.out.write(part);
            }
            pace = "10";
        }
        if (Files.exists(HANG_AT)
                && Files.readAllLines(JOURNAL).size() == Integer.parseInt(Files.readString(HANG_AT))) {
            Thread.sleep(Duration.ofMinutes(5));
        }
    }

    @Benchmark
    public void sleep() throws InterruptedException {
        switch (pace) {
            case "throw" -> throw new IllegalStateException("The kernel is wrong");
            case "exit" -> Runtime.getRuntime().halt(0);
            default -> Thread.sleep(Long.parseLong(pace));
        }
    }
}
