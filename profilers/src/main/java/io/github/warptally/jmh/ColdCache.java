package io.github.warptally.jmh;

import io.github.warptally.nvidia.CacheFlush;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Take this state as a parameter of a benchmark, and an NVIDIA GPU's L2 cache is emptied before each invocation, outside
 * both JMH's clock and the counts.
 */
@State(Scope.Thread)
public class ColdCache {
    private @Nullable CacheFlush flush;

    @Setup(Level.Invocation)
    public void flush() {
        // Not in a trial's set-up, which may run before the one that opens the context.
        if (flush == null) {
            flush = new CacheFlush();
        }
        flush.run();
    }
}
