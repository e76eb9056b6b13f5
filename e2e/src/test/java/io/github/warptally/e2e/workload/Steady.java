package io.github.warptally.e2e.workload;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Has JMH's default lengths, and does as much work as its build says. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Steady {
    public static final String WORK = "work";

    private long tokens;

    @Setup
    public void setUp() throws IOException {
        tokens = Long.parseLong(Paced.build().getProperty(WORK, "1000"));
    }

    @Benchmark
    public void spin() {
        Blackhole.consumeCPU(tokens);
    }
}
