package io.github.warptally.recorder;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.recorder.options.MachineTrials;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The counters and the checks that outlast a run of JMH, so that each of {@code ab}'s forks need not repeat them. */
final class CounterPool implements MachineTrials {
    /** Longer than JMH takes between two forks. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private static final Duration CLOSING_LIMIT = Duration.ofSeconds(2);
    private static final List<String> SUDO = List.of("sudo", "-n");

    private record Open(Source source, CounterHandle handle) {}

    /** One of each vendor, since two samplers would hold the counters against each other. */
    private final Map<Class<?>, Open> open = new HashMap<>();

    private final Map<String, String> loadedLibraries = new HashMap<>();
    private final Map<ChildJvm.Task<?>, Serializable> probed = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());
    private int forksUnderWay;
    private @Nullable Future<?> pendingRelease;

    synchronized CounterHandle handle(Source source) {
        Class<?> vendor = source.setup().getClass();
        Open present = open.get(vendor);
        if (present != null && present.source.equals(source) && !present.handle.isLost()) {
            return present.handle;
        }
        if (present != null) {
            open.remove(vendor);
            present.handle.close();
        }
        var handle = new CounterHandle(source.setup(), source.sudo() ? SUDO : claim(source.setup()) ? null : List.of());
        open.put(vendor, new Open(source, handle));
        return handle;
    }

    /** Whether this process has no other copy of the library. */
    private boolean claim(ExternalCounters.Setup setup) {
        return setup.library()
                .map(library -> loadedLibraries
                        .computeIfAbsent(library.name(), _ -> library.place())
                        .equals(library.place()))
                .orElse(true);
    }

    @Override
    public void check(Source source) {
        handle(source);
    }

    @Override
    public Survey survey(Source source) {
        return handle(source).call(CounterHandle.USUAL_LIMIT, counters -> ((NvidiaCounters) counters).survey());
    }

    @Override
    @SuppressWarnings("unchecked") // Each task has its own answer.
    public synchronized <T extends Serializable> T probe(
            ChildJvm.Task<T> task, Map<String, String> environment, String advice) {
        return (T) probed.computeIfAbsent(task, _ -> {
            release();
            return ChildJvm.probe(environment).ask(task, "The check of the GPU", advice);
        });
    }

    synchronized void forkStarts() {
        forksUnderWay++;
    }

    /** The sampler runs on for a while, since starting it again takes longer than a fork can spare. */
    synchronized void forkEnded() {
        forksUnderWay--;
        if (pendingRelease != null) {
            pendingRelease.cancel(false);
        }
        pendingRelease = timer.schedule(this::releaseIfIdle, LINGER.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void releaseIfIdle() {
        if (forksUnderWay == 0) {
            release();
        }
    }

    synchronized void release() {
        open.values().forEach(one -> one.handle.release());
    }

    /** Gives up after a while, since the driver frees what a process that ends still holds. */
    void close() {
        CompletableFuture.runAsync(this::closeAll, timer)
                .completeOnTimeout(null, CLOSING_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private synchronized void closeAll() {
        open.values().forEach(one -> one.handle.close());
    }
}
