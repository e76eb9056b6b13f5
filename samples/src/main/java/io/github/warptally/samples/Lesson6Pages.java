package io.github.warptally.samples;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The host's side. Both variants write one byte to each of 100 pages, and {@code cpu.page.faults} shows why one takes far
 * longer: memory that is new from the kernel costs a fault for each page. Run it with {@code -prof cpu-counters}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"})
public class Lesson6Pages {
    private static final int PAGES = 100;

    @Param({"reused", "fresh"})
    public String variant;

    private Pages kept;

    @Setup
    public void setUp() {
        kept = new Pages(PAGES);
    }

    @TearDown
    public void tearDown() {
        kept.close();
    }

    @Benchmark
    public void pages() {
        if (variant.equals("reused")) {
            kept.touch();
            return;
        }
        try (var fresh = new Pages(PAGES)) {
            fresh.touch();
        }
    }
}
