package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** What JMH sees of a profiler. It is compiled for Java 8, and reaches the rest only by reflection. */
@SuppressWarnings("rawtypes") // JMH's signatures have them.
abstract class ProfilerEntry implements InternalProfiler, ExternalProfiler {
    private final @Nullable Object profiler;

    ProfilerEntry() {
        profiler = null;
    }

    ProfilerEntry(String name, String options) throws ProfilerException {
        try {
            Constructor<?> constructor =
                    Class.forName("io.github.warptally.jmh.Halves").getDeclaredConstructor(String.class, String.class);
            profiler = constructor.newInstance(name, options);
        } catch (UnsupportedClassVersionError e) {
            throw new ProfilerException(name + " needs Java 25 or later, and this is "
                    + System.getProperty("java.version") + ". Start JMH with a newer java.");
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof ProfilerException
                    ? (ProfilerException) e.getCause()
                    : new ProfilerException(e);
        } catch (ClassNotFoundException e) {
            throw new ProfilerException(
                    name + " lacks its classes. If the jar is minimised, keep all of io.github.warptally.");
        } catch (ReflectiveOperationException e) {
            throw new ProfilerException(e);
        }
    }

    private InternalProfiler internal() {
        return (InternalProfiler) requireNonNull(profiler);
    }

    private ExternalProfiler external() {
        return (ExternalProfiler) requireNonNull(profiler);
    }

    @Override
    public String getDescription() {
        return internal().getDescription();
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        internal().beforeIteration(benchmark, iteration);
    }

    @Override
    public Collection<? extends Result> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return internal().afterIteration(benchmark, iteration, result);
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
        return external().addJVMInvokeOptions(benchmark);
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams benchmark) {
        return external().addJVMOptions(benchmark);
    }

    @Override
    public void beforeTrial(BenchmarkParams benchmark) {
        external().beforeTrial(benchmark);
    }

    @Override
    public Collection<? extends Result> afterTrial(BenchmarkResult result, long pid, File stdout, File stderr) {
        return external().afterTrial(result, pid, stdout, stderr);
    }

    @Override
    public boolean allowPrintOut() {
        return external().allowPrintOut();
    }

    @Override
    public boolean allowPrintErr() {
        return external().allowPrintErr();
    }
}
