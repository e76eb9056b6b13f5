package io.github.warptally.jmh;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Take this state as a parameter of a benchmark, and an NVIDIA GPU's L2 cache is emptied before each invocation, outside
 * both JMH's clock and the counts. The benchmark must run on Java 25 or later.
 */
@State(Scope.Thread)
public class ColdCache {
    private @Nullable Runnable flush;

    @Setup(Level.Invocation)
    public void flush() {
        // Not in a trial's set-up, which may run before the one that opens the context.
        if (flush == null) {
            flush = load();
        }
        flush.run();
    }

    /** By name, since this class is compiled for Java 8. */
    private static Runnable load() {
        try {
            return Class.forName("io.github.warptally.nvidia.driver.CacheFlush")
                    .asSubclass(Runnable.class)
                    .getConstructor()
                    .newInstance();
        } catch (UnsupportedClassVersionError e) {
            throw new IllegalStateException("ColdCache needs Java 25 or later in the fork, and this is "
                    + System.getProperty("java.version") + ". Name a newer one with -jvm.");
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException
                    ? (RuntimeException) e.getCause()
                    : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
