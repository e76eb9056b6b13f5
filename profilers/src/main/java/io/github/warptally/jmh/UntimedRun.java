package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Passes;
import io.github.warptally.window.HookInserter;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs one benchmark again inside the untimed JVM itself, with a short iteration for each pass. An iteration is a fixed
 * number of calls, so that every pass sees the same work.
 *
 * @param calls how many take a few milliseconds
 */
public record UntimedRun(Passes.Order order, BenchmarkParams benchmark, int calls)
        implements ChildJvm.Task<Passes.Harvest> {
    private static final TimeValue GROUPS_ITERATION = TimeValue.milliseconds(100);
    private static final String FIXTURE_FOR_EACH_BATCH =
            "In sample mode JMH runs a Level.Invocation fixture once for a whole batch, which the untimed JVM cannot repeat. Use another mode, or a batch size of 1.";

    private static volatile @Nullable UntimedCounter counter;

    /** JMH makes its profilers itself. */
    public static final class Hook implements InternalProfiler {
        @Override
        public String getDescription() {
            return "The passes of the untimed JVM";
        }

        @Override
        public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
            requireNonNull(counter).before(benchmark, iteration);
        }

        @Override
        public List<MetricResult> afterIteration(
                BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
            requireNonNull(counter).after(result);
            return List.of();
        }
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        Stream.of(HookInserter.Hooks.values()).forEach(hooks -> HookInserter.install(instrumentation, hooks));
    }

    @Override
    public Passes.Harvest answer() {
        Passes passes = order.open();
        // A group's methods may wait for each other, and their calls are not equal in number, so it keeps its mode.
        Mode mode = benchmark.getThreadGroups().length > 1 ? benchmark.getMode() : Mode.SingleShotTime;
        boolean fixtures = HookInserter.hasInvocationFixtures(benchmark.generatedBenchmark());
        int userBatch = benchmark.getMeasurement().getBatchSize();
        if (fixtures && userBatch > 1 && benchmark.getMode() == Mode.SampleTime) {
            throw new CounterException(FIXTURE_FOR_EACH_BATCH);
        }
        int batch = mode != Mode.SingleShotTime ? userBatch : fixtures ? 1 : calls;
        var counting = new UntimedCounter(passes, fixtures, (double) batch / userBatch);
        counter = counting;
        try {
            if (passes.count() > 0) {
                new Runner(options(mode, batch, passes.count())).run();
            }
        } catch (RunnerException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new CounterException("The benchmark failed in the untimed JVM: "
                    + (cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause)
                    + ". The timings are whole.");
        }
        return passes.harvest(counting.tallies());
    }

    private Options options(Mode mode, int batch, int iterations) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark.getBenchmark()) + "$")
                .mode(mode)
                .threads(benchmark.getThreads())
                .threadGroups(benchmark.getThreadGroups())
                .operationsPerInvocation(benchmark.getOpsPerInvocation())
                .timeout(benchmark.getTimeout())
                .forks(0)
                // What a first call loads or compiles would count in one pass and in no other.
                .warmupIterations(1)
                .warmupTime(GROUPS_ITERATION)
                .warmupBatchSize(batch)
                .measurementIterations(iterations)
                .measurementTime(GROUPS_ITERATION)
                .measurementBatchSize(batch)
                .addProfiler(Hook.class.getName())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        benchmark.getParamsKeys().forEach(key -> options.param(key, benchmark.getParam(key)));
        return options.build();
    }
}
