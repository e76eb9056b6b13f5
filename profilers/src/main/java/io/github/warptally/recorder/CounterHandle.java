package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.CounterException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One vendor's open counters, in the recorder or in a {@link CountingProcess}. */
final class CounterHandle implements AutoCloseable {
    /** Opening may try every GPU of a large machine. */
    private static final Duration OPENING_LIMIT = Duration.ofMinutes(2);

    /** A sampler starts in a quarter of a second. */
    static final Duration USUAL_LIMIT = Duration.ofSeconds(10);

    private final CounterThread thread = new CounterThread();
    private final @Nullable ExternalCounters own;
    private final @Nullable CountingProcess process;

    /** With a {@code launcher}, which may be empty, the counters get a process of their own. */
    CounterHandle(ExternalCounters.Setup setup, @Nullable List<String> launcher) {
        try {
            own = launcher == null ? thread.call(OPENING_LIMIT, setup::open) : null;
            process = launcher == null ? null : thread.call(OPENING_LIMIT, () -> new CountingProcess(launcher, setup));
        } catch (CounterException e) {
            thread.close();
            throw e;
        }
    }

    <T extends Serializable> T call(Duration limit, CounterCall<T> call) {
        return thread.call(limit, () -> process != null ? process.call(call) : call.on(requireNonNull(own)));
    }

    interface Action extends Serializable {
        void on(ExternalCounters counters);
    }

    void run(Duration limit, Action action) {
        call(limit, counters -> {
            action.on(counters);
            return true;
        });
    }

    boolean isLost() {
        return process != null && !process.isAlive();
    }

    void release() {
        try {
            run(USUAL_LIMIT, ExternalCounters::release);
        } catch (CounterException lost) {
            // A process that has ended holds nothing.
        }
    }

    @Override
    public void close() {
        release();
        if (process != null) {
            process.close();
        }
        thread.close();
    }
}
