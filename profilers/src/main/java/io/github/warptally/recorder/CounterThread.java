package io.github.warptally.recorder;

import io.github.warptally.metric.CounterException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The thread that makes all calls of one vendor's counters, so that a call that hangs is noticed. */
final class CounterThread implements AutoCloseable {
    /** PAPI's cuda component keeps megabytes of scratch on the stack. */
    private static final long STACK_BYTES = 64L << 20;

    private static volatile boolean anyHangs;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Thread.ofPlatform()
            .name("warptally-counters")
            .stackSize(STACK_BYTES)
            .daemon()
            .factory());

    static boolean anyHangs() {
        return anyHangs;
    }

    /** Throws only a {@link CounterException}. After a hang it never returns, since only a new recorder can go on. */
    <T> T call(Duration limit, Supplier<T> work) {
        Future<T> result = thread.submit(work::get);
        // In steps, so that a process that was suspended does not look hung.
        for (long second = 0; ; second++) {
            try {
                return result.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                if (second >= limit.toSeconds()) {
                    anyHangs = true;
                }
            } catch (ExecutionException | InterruptedException e) {
                throw new CounterException(CounterException.reasonOf(e));
            }
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
