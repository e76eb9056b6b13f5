package io.github.warptally.e2e.workload;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** First calls into parts of the JDK that a profiler in the fork would warm up. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Cold {
    record Pair(int number, String text) {}

    int count = 3;

    @Benchmark
    public Object stream() {
        return IntStream.range(0, count).boxed().filter(i -> i > 0).collect(Collectors.groupingBy(i -> i % 2));
    }

    @Benchmark
    public int record() {
        return new Pair(count, "x").hashCode();
    }

    @Benchmark
    public String format() {
        return String.format(Locale.ROOT, "%d and %.1f", count, count / 2.0);
    }
}
