package io.github.warptally.relay.rerun;

import static java.util.Objects.requireNonNull;

import io.github.warptally.relay.protocol.Benchmark;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One benchmark, to be run without a fork in the JVM that is given this. */
public final class Rerun implements Serializable {
    /** Long enough for the energy counter, and a tenth of JMH's default. */
    private static final long LONGEST_ITERATION_NANOS = 1_000_000_000;

    private static volatile @Nullable BiConsumer<BenchmarkParams, IterationParams> before;
    private static volatile @Nullable Runnable after;

    private final Benchmark benchmark;
    private final boolean singleShots;
    private final Benchmark.Stage warmUp;
    private final Benchmark.Stage measurement;

    /** JMH makes its profilers itself. */
    public static final class Hook implements InternalProfiler {
        @Override
        public String getDescription() {
            return "The iterations of an untimed JVM";
        }

        @Override
        public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
            requireNonNull(before).accept(benchmark, iteration);
        }

        @Override
        public Collection<Result<?>> afterIteration(
                BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
            requireNonNull(after).run();
            return Collections.emptyList();
        }
    }

    /** Without {@code singleShots}, the benchmark keeps its mode. */
    public Rerun(Benchmark benchmark, boolean singleShots, Benchmark.Stage warmUp, Benchmark.Stage measurement) {
        this.benchmark = benchmark;
        this.singleShots = singleShots;
        this.warmUp = warmUp;
        this.measurement = measurement;
    }

    /** With as many iterations as the timed fork had, so that each of those gets a value. */
    public static Rerun likeTheFork(Benchmark benchmark) {
        return new Rerun(
                benchmark,
                false,
                benchmark.warmUp.noLongerThan(LONGEST_ITERATION_NANOS),
                benchmark.measurement.noLongerThan(LONGEST_ITERATION_NANOS));
    }

    /** Returns what the benchmark threw, if anything. */
    public @Nullable Throwable run(
            BiConsumer<BenchmarkParams, IterationParams> beforeIteration, Runnable afterIteration) {
        before = beforeIteration;
        after = afterIteration;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.name) + "$")
                .mode(singleShots ? Mode.SingleShotTime : Mode.deepValueOf(benchmark.mode))
                .threads(benchmark.threads)
                .threadGroups(benchmark.threadGroups)
                .syncIterations(benchmark.synchronised)
                .operationsPerInvocation(benchmark.opsPerInvocation)
                .timeout(TimeValue.nanoseconds(benchmark.timeoutNanos))
                .forks(0)
                .warmupIterations(warmUp.iterations)
                .warmupTime(TimeValue.nanoseconds(warmUp.nanos))
                .warmupBatchSize(warmUp.batch)
                .measurementIterations(measurement.iterations)
                .measurementTime(TimeValue.nanoseconds(measurement.nanos))
                .measurementBatchSize(measurement.batch)
                .addProfiler(Hook.class.getName())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        benchmark.params.forEach(options::param);
        try {
            new Runner(options.build()).run();
            return null;
        } catch (RunnerException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            return cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        }
    }
}
