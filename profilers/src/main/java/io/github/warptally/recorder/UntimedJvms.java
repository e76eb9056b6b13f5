package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.cpu.ForkCpuCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.recorder.options.CountingPlan;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.recorder.rewriting.GeneratedClasses;
import io.github.warptally.relay.host.RecorderJava;
import io.github.warptally.relay.host.RecorderProcess;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.Request;
import io.github.warptally.relay.rerun.Rerun;
import io.github.warptally.relay.rerun.UntimedFork;
import io.github.warptally.untimed.PassesRun;
import io.github.warptally.untimed.WorkersRun;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The JVMs that follow one timed fork, for counting that would have disturbed it. Their failures cost no timing. */
record UntimedJvms(
        CounterPool pool,
        Request.Hello host,
        String classPath,
        GeneratedClasses classes,
        Benchmark benchmark,
        Duration forkTook) {
    /** Counters can slow a kernel manyfold, and their set-up takes seconds. JMH's -to lowers it. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int MOST_CALLS = 2000;
    private static final String SUBJECT = "The untimed JVM";
    private static final String ADVICE = "The timings are whole.";

    /** Runs the fork's iterations again, for the counts that it deferred. */
    ForkSession.Counts recount(ProfilerKind kind, CountingPlan plan, int iterations) {
        try {
            if (requireNonNull(plan.timed()).setup() instanceof ForkCpuCounters.Setup processor) {
                return countOnWorkers(processor, iterations);
            }
            return sample(kind, plan, Rerun.likeTheFork(benchmark), iterations);
        } catch (CounterException e) {
            return ForkSession.Counts.withheld(iterations, e.reason());
        }
    }

    /** Runs one short iteration to warm up, and then this many. */
    void sampleBriefly(ProfilerKind kind, CountingPlan plan, int iterations, Duration each) {
        var _ = sample(
                kind,
                plan,
                new Rerun(
                        benchmark,
                        false,
                        new Benchmark.Stage(1, each.toNanos(), benchmark.warmUp.batch),
                        new Benchmark.Stage(iterations, each.toNanos(), benchmark.measurement.batch)),
                iterations);
    }

    private ForkSession.Counts sample(ProfilerKind kind, CountingPlan plan, Rerun rerun, int iterations) {
        try (var fork = new ForkSession(pool, benchmark, false, classes.hasInvocationFixtures())) {
            fork.add(kind, plan);
            // Each edge of each iteration may wait for the queue.
            Duration waits = patience().multipliedBy(2);
            jvm(benchmark.jvm, fork.jvmOption(), classes.forFork(), Map.of(), waits)
                    .perform(UntimedFork.class, rerun, SUBJECT, ADVICE);
            return fork.finish(kind, iterations);
        }
    }

    private ForkSession.Counts countOnWorkers(ForkCpuCounters.Setup setup, int iterations) {
        WorkersRun.Counts counts =
                ask(new WorkersRun(setup.selection(), setup.papi(), Rerun.likeTheFork(benchmark)), Map.of());
        return new ForkSession.Counts(
                counts.iterations().subList(0, iterations),
                ExternalCounters.Provenance.of(
                        List.of("CPU counters: " + counts.source() + ", on the workers of an untimed JVM"
                                + (isOnOwnJava()
                                        ? " on Java " + Runtime.version().feature()
                                        : "")),
                        List.of()));
    }

    /** {@code operations} are those of the fork's first iteration. */
    UntimedResults profile(UntimedProfiling profiling, long operations) {
        pool.release();
        try {
            return ask(
                    new PassesRun(
                            profiling,
                            benchmark,
                            calls(operations, profiling.passLength()),
                            classes.hasInvocationFixtures()),
                    profiling.environment());
        } catch (CounterException e) {
            return UntimedResults.withheld(profiling.selection(), e.reason());
        }
    }

    /** The calls that one thread makes in a pass. A single shot keeps its batch. */
    private int calls(long operations, Duration pass) {
        int batch = benchmark.measurement.batch;
        if (benchmark.singleShot) {
            return batch;
        }
        double calls = (double) operations * batch / benchmark.opsPerInvocation / benchmark.threads;
        return Math.clamp(
                Math.round(calls * (double) pass.toNanos() / (double) benchmark.measurement.nanos), 1, MOST_CALLS);
    }

    /** What needs FFM runs on warptally's Java if the benchmark's is too old. */
    private boolean isOnOwnJava() {
        return RecorderJava.feature(benchmark.jdkVersion) < RecorderJava.OLDEST;
    }

    private <T extends Serializable> T ask(ChildJvm.Task<T> task, Map<String, String> variables) {
        return jvm(
                        isOnOwnJava() ? ChildJvm.OWN_JAVA : benchmark.jvm,
                        ChildJvm.NATIVE_ACCESS,
                        classes.forUntimedJvm(),
                        variables,
                        patience())
                .ask(
                        task,
                        SUBJECT,
                        (isOnOwnJava()
                                        ? "It needs Java " + RecorderJava.OLDEST
                                                + ", on which the benchmark may not run. "
                                        : "")
                                + ADVICE);
    }

    private Duration patience() {
        return Collections.min(List.of(PATIENCE, Duration.ofNanos(benchmark.timeoutNanos)));
    }

    private ChildJvm jvm(String java, String option, Path rewritten, Map<String, String> variables, Duration slack) {
        List<String> options = new ArrayList<>(FileOptions.without(benchmark.jvmOptions));
        options.addAll(List.of(option, "-Djmh.ignoreLock=true"));
        Map<String, String> environment = new HashMap<>(host.environment);
        for (String name : RecorderProcess.OPTION_VARIABLES) {
            environment.computeIfPresent(name, (_, value) -> FileOptions.without(value));
        }
        environment.putAll(variables);
        return new ChildJvm(
                java,
                options,
                rewritten + File.pathSeparator + classPath,
                Path.of(host.workingFolder),
                environment,
                forkTook.multipliedBy(3).plus(slack));
    }
}
