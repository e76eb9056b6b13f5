package io.github.warptally.relay.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.options.TimeValue;

/** JMH's parameters of a benchmark in the JDK's types alone, so that nothing depends on how a version of JMH stores them. */
public final class Benchmark implements Serializable {
    /** The warm-up or the measurement. */
    public static final class Stage implements Serializable {
        public final int iterations;
        public final long nanos;
        public final int batch;

        public Stage(int iterations, long nanos, int batch) {
            this.iterations = iterations;
            this.nanos = nanos;
            this.batch = batch;
        }

        Stage(IterationParams params) {
            this(params.getCount(), params.getTime().convertTo(TimeUnit.NANOSECONDS), params.getBatchSize());
        }

        public Stage noLongerThan(long limitNanos) {
            return new Stage(iterations, Math.min(nanos, limitNanos), batch);
        }
    }

    public final String name;
    public final Map<String, String> params = new LinkedHashMap<>();
    public final String generatedClass;
    public final String mode;
    public final boolean singleShot;
    public final boolean sampleTime;
    public final boolean throughput;
    public final int threads;
    public final int[] threadGroups;
    public final boolean synchronised;
    public final int opsPerInvocation;
    public final Stage warmUp;
    public final Stage measurement;
    public final int forks;
    public final long timeoutNanos;
    public final String timeUnit;
    public final long timeUnitNanos;
    public final String jvm;
    public final String jdkVersion;

    /** With JMH's hints to the compiler, as a fork has them. */
    public final List<String> jvmOptions;

    public Benchmark(BenchmarkParams jmh) {
        name = jmh.getBenchmark();
        for (String key : jmh.getParamsKeys()) {
            params.put(key, jmh.getParam(key));
        }
        generatedClass =
                jmh.generatedBenchmark().substring(0, jmh.generatedBenchmark().lastIndexOf('.'));
        mode = jmh.getMode().shortLabel();
        singleShot = jmh.getMode() == Mode.SingleShotTime;
        sampleTime = jmh.getMode() == Mode.SampleTime;
        throughput = jmh.getMode() == Mode.Throughput;
        threads = jmh.getThreads();
        threadGroups = jmh.getThreadGroups();
        synchronised = jmh.shouldSynchIterations();
        opsPerInvocation = jmh.getOpsPerInvocation();
        warmUp = new Stage(jmh.getWarmup());
        measurement = new Stage(jmh.getMeasurement());
        forks = jmh.getForks();
        timeoutNanos = jmh.getTimeout().convertTo(TimeUnit.NANOSECONDS);
        timeUnit = TimeValue.tuToString(jmh.getTimeUnit());
        timeUnitNanos = jmh.getTimeUnit().toNanos(1);
        jvm = jmh.getJvm();
        jdkVersion = jdkVersion(jmh);
        jvmOptions = new ArrayList<>(jmh.getJvmArgs());
        CompilerHints.addCompilerHints(jvmOptions);
    }

    /** JMH before 1.19 does not say, and its forks mostly run on the host's Java. */
    private static String jdkVersion(BenchmarkParams jmh) {
        try {
            return jmh.getJdkVersion();
        } catch (NoSuchMethodError old) {
            return System.getProperty("java.version");
        }
    }

    /** Equal for the forks that JMH puts into one result. */
    public List<Object> identity() {
        return Arrays.asList(name, params, mode, threads);
    }
}
