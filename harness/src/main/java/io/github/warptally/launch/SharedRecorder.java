package io.github.warptally.launch;

import io.github.warptally.relay.host.RecorderProcess;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One recorder for all the hosts of a run, since only one can hold a GPU's counters. */
public record SharedRecorder(@Nullable RecorderProcess process) implements AutoCloseable {
    /** Each host then starts its own, if a profiler needs one. */
    public static final SharedRecorder NONE = new SharedRecorder(null);

    public static SharedRecorder startFor(JmhOptions options) {
        try {
            return options.namesOwnProfiler() ? new SharedRecorder(RecorderProcess.start()) : NONE;
        } catch (IOException e) {
            // The profiler meets the same obstacle, and refuses with its cause.
            return NONE;
        }
    }

    /** For one more host. */
    Map<String, String> environment() {
        return process == null ? Map.of() : process.environment();
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }
}
