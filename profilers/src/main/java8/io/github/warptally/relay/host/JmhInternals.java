package io.github.warptally.relay.host;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.link.BinaryLinkServer;
import org.openjdk.jmh.runner.options.Options;

/** What a profiler needs from JMH's host, and is not given. */
final class JmhInternals {
    private JmhInternals() {}

    /** JMH makes a profiler many times, and shows what the constructor throws only at a run's start and for -lprof. */
    static boolean isCheckingProfilers() {
        return isCalledBy("org.openjdk.jmh.profile.ProfilerFactory", "getProfilerOrException");
    }

    static boolean isCommandLine() {
        return isCalledBy("org.openjdk.jmh.Main", "main");
    }

    private static boolean isCalledBy(String className, String method) {
        return Arrays.stream(new Throwable().getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(className)
                        && frame.getMethodName().equals(method));
    }

    /** The run's options. The server that waits for the coming fork holds them, and its thread is in this one's group. */
    static Options options() throws ReflectiveOperationException {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
            if (threads[i].getClass().getName().equals(BinaryLinkServer.class.getName() + "$Acceptor")) {
                return (Options) field(field(threads[i], "this$0"), "opts");
            }
        }
        throw new NoSuchFieldException("no server waits for a fork");
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    /**
     * Only an iteration's results reach rawData. Iterations without secondary results come from the fork sharing one
     * empty map, so the results go into a copy.
     */
    static void addToIteration(BenchmarkResult fork, int index, List<? extends Result<?>> results) {
        List<IterationResult> iterations = (List<IterationResult>) fork.getIterationResults();
        IterationResult old = iterations.get(index);
        IterationResult copy = new IterationResult(old.getBenchmarkParams(), old.getParams(), old.getMetadata());
        copy.addResults(old.getRawPrimaryResults());
        copy.addResults(old.getRawSecondaryResults().values());
        copy.addResults(results);
        iterations.set(index, copy);
    }

    /** Throws the one exception that JMH's command line prints without a stack trace, and that Runner.run declares. */
    static void endRun(String message) {
        System.out.println();
        Exception failure;
        try {
            failure = new ProfilersFailedException(new ProfilerException(message));
        } catch (NoSuchMethodError oldJmh) {
            System.err.println(message);
            failure = withoutCause();
        }
        JmhInternals.<RuntimeException>throwUnchecked(failure);
    }

    private static Exception withoutCause() {
        try {
            return ProfilersFailedException.class.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            return e;
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Exception> void throwUnchecked(Exception e) throws T {
        throw (T) e;
    }
}
