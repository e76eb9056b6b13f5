package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counter.CounterException;
import io.github.warptally.counter.Passes;
import io.github.warptally.counter.Tally;
import io.github.warptally.window.HookInserter;
import io.github.warptally.window.Window;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark again inside the untimed JVM itself, with a short iteration for each pass. */
public record UntimedRun(Passes.Order order, BenchmarkParams benchmark) implements ChildJvm.Task<Passes.Harvest> {
    /** Counts do not depend on the JIT, so they need no long iterations. */
    private static final TimeValue LONGEST_ITERATION = TimeValue.milliseconds(100);

    private static final List<Tally> TALLIES = new ArrayList<>();
    private static volatile @Nullable Passes passes;

    /** JMH makes its profilers itself. */
    public static final class Counter implements InternalProfiler {
        private @Nullable Window window;

        @Override
        public String getDescription() {
            return "The passes of the untimed JVM";
        }

        @Override
        public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
            requireNonNull(passes)
                    .select(iteration.getType() == IterationType.MEASUREMENT ? TALLIES.size() : Passes.WARM_UP);
            window = Window.prepare(Window.Layer.DEVICE, passes, benchmark);
        }

        @Override
        public List<MetricResult> afterIteration(
                BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
            Tally tally = requireNonNull(window).finish(result);
            if (window.hadInvocationFixtures()) {
                tally.withholdWork(GpuSampling.INVOCATION_FIXTURE);
            }
            if (iteration.getType() == IterationType.MEASUREMENT) {
                TALLIES.add(tally);
            }
            return List.of();
        }
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        HookInserter.install(instrumentation, HookInserter.Hooks.WINDOW);
    }

    @Override
    public Passes.Harvest answer() {
        Passes opened = order.open();
        passes = opened;
        try {
            new Runner(options()).run();
        } catch (RunnerException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new CounterException("The benchmark failed in the untimed JVM: "
                    + (cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause)
                    + ". The timings are whole.");
        }
        return opened.harvest(TALLIES);
    }

    private Options options() {
        IterationParams measurement = benchmark.getMeasurement();
        TimeValue time = measurement.getTime().convertTo(TimeUnit.NANOSECONDS)
                        < LONGEST_ITERATION.convertTo(TimeUnit.NANOSECONDS)
                ? measurement.getTime()
                : LONGEST_ITERATION;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.getBenchmark()) + "$")
                .mode(benchmark.getMode())
                .threads(benchmark.getThreads())
                .threadGroups(benchmark.getThreadGroups())
                .syncIterations(benchmark.shouldSynchIterations())
                .operationsPerInvocation(benchmark.getOpsPerInvocation())
                .timeout(benchmark.getTimeout())
                .forks(0)
                // What a first call loads or compiles is no more part of an operation here than in the timed fork.
                .warmupIterations(Math.min(1, benchmark.getWarmup().getCount()))
                .warmupTime(time)
                .warmupBatchSize(benchmark.getWarmup().getBatchSize())
                .measurementIterations(order.passes())
                .measurementTime(time)
                .measurementBatchSize(measurement.getBatchSize())
                .addProfiler(Counter.class.getName())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        benchmark.getParamsKeys().forEach(key -> options.param(key, benchmark.getParam(key)));
        return options.build();
    }
}
