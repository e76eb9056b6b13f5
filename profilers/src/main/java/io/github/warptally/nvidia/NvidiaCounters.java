package io.github.warptally.nvidia;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.CounterSource;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Counts the iterations of a fork on the NVIDIA devices that its benchmark uses. No fault here stops the benchmark. */
public final class NvidiaCounters implements CounterSource, AutoCloseable {
    private static final String NEVER_IDLE =
            "The GPU did not fall idle between iterations, so their work cannot be told apart."
                    + " Look for a kernel that never ends, a thread that keeps launching, or another process.";
    private static final String NEW_DEVICE =
            "The benchmark opened another GPU in the middle of the iteration. Give it a warm-up iteration.";

    private static final long POLL_NANOS = 300_000;
    /** Synchronising an idle context takes a few microseconds. */
    private static final long QUEUED_NANOS = 100_000;
    /** Kernels that ran for longer than the calls took were not waited for. The margin is for rounding. */
    private static final double BUSIER_THAN_ISSUED = 1.05;
    /** Once the GPU has failed to fall idle, later iterations do not wait as long again. */
    private static final Duration SHORT_PATIENCE = Duration.ofMillis(50);

    private final Survey survey;
    private final ScheduledExecutorService background = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("warptally").daemon().factory());
    private final CompletableFuture<List<WatchedGpu>> devices;
    private final CompletableFuture<?> prepared;
    private final Set<Context> contexts = ConcurrentHashMap.newKeySet();
    private final Set<Gpu> everCounted = new LinkedHashSet<>();

    private List<WatchedGpu> counted = List.of();
    private Duration patience = SHORT_PATIENCE;
    private boolean everNeverIdle;
    private boolean idleAtStart;
    private @Nullable String fault;
    private boolean everStarted;

    /** Starts the set-up in the background, where it overlaps with JMH's own and with the benchmark's. */
    public NvidiaCounters(Survey survey, Set<Metric> metrics) {
        this.survey = survey;
        devices = CompletableFuture.supplyAsync(() -> watch(metrics.contains(Metric.ENERGY)), background);
        prepared = devices.thenAcceptAsync(
                gpus -> {
                    Cupti.load(survey.cupti());
                    Cupti.initialize();
                    if (survey.isFixed()) {
                        gpus.forEach(gpu -> gpu.counter().ensureRunning());
                    }
                },
                background);
    }

    private List<WatchedGpu> watch(boolean measuresEnergy) {
        Driver.start();
        List<WatchedGpu> gpus = new ArrayList<>();
        for (Survey.Device device : survey.devices()) {
            if (device instanceof Survey.Countable countable) {
                gpus.add(new WatchedGpu(countable, measuresEnergy, background));
            }
        }
        return gpus;
    }

    /** Must return before the benchmark's code runs, so that its contexts can be told from those of others. */
    public void awaitFirstLook() {
        devices.exceptionally(_ -> List.of()).join();
    }

    @Override
    public void noteWorker() {
        if (!devices.isCompletedExceptionally()) {
            Context.current().ifPresent(contexts::add);
        }
    }

    @Override
    public synchronized void start(Duration patience) {
        this.patience = patience;
        fault = null;
        try {
            prepared.join();
            counted = devicesInUse();
            for (WatchedGpu gpu : counted) {
                gpu.prepare();
                everCounted.add(gpu.gpu());
            }
            everStarted = true;
            // The samples go first, because synchronising would never return from a kernel that never ends.
            idleAtStart = awaitIdle() && (drainContexts() < QUEUED_NANOS || awaitIdle());
            counted.forEach(WatchedGpu::begin);
        } catch (RuntimeException e) {
            fault = describe(e);
        }
        contexts.clear();
    }

    @Override
    public synchronized Tally stop(long startNanos, long endNanos) {
        try {
            return fault != null ? Tally.withheld(fault) : finish(startNanos, endNanos);
        } catch (RuntimeException e) {
            return Tally.withheld(describe(e));
        } finally {
            contexts.clear();
        }
    }

    private Tally finish(long startNanos, long endNanos) {
        boolean queued = idleAtStart && drainContexts() >= QUEUED_NANOS;
        double issuedNanos = (double) ((queued ? System.nanoTime() : endNanos) - startNanos);
        counted.forEach(gpu -> gpu.counter().mark());
        counted.forEach(WatchedGpu::stopPolling);
        List<WatchedGpu> inUse = devicesInUse();
        counted.forEach(WatchedGpu::lookForNeighbours);
        boolean idle = awaitSettled() && idleAtStart;

        Optional<String> unsettled = idle ? Optional.empty() : Optional.of(NEVER_IDLE);

        // A device that the benchmark only has open would water down the shares of those that work.
        List<WatchedGpu> working =
                counted.stream().filter(gpu -> gpu.counter().mayHaveWorked()).toList();
        var sum = new Tally();
        (working.isEmpty() ? counted : working).forEach(gpu -> sum.add(gpu.tally(issuedNanos, unsettled)));
        if (queued || sum.amount(Quantity.BUSY_NANOS) > BUSIER_THAN_ISSUED * counted.size() * (endNanos - startNanos)) {
            sum.markWorkLeftQueued();
        }
        if (!counted.containsAll(inUse)) {
            sum.withholdWork(NEW_DEVICE);
        }
        return sum;
    }

    private List<WatchedGpu> devicesInUse() {
        List<WatchedGpu> all = devices.join();
        List<WatchedGpu> inUse =
                all.stream().filter(gpu -> gpu.findOwnContext(contexts)).toList();
        if (survey.isFixed()) {
            return all;
        }
        for (Survey.Device device : survey.devices()) {
            if (device instanceof Survey.Refused(int index, String reason)
                    && Context.isOpen(Driver.device(index), contexts)) {
                throw new CounterException(reason);
            }
        }
        return inUse.isEmpty() ? all.subList(0, 1) : inUse;
    }

    private long drainContexts() {
        long nanos = 0;
        for (Context context : contexts) {
            nanos += context.drain();
        }
        return nanos;
    }

    private boolean awaitIdle() {
        counted.forEach(gpu -> gpu.counter().mark());
        return awaitSettled();
    }

    /** The samples see all contexts and engines, including those that no worker has current. */
    private boolean awaitSettled() {
        long deadline = System.nanoTime() + (everNeverIdle ? SHORT_PATIENCE : patience).toNanos();
        while (counted.stream().anyMatch(WatchedGpu::isWorthWaitingFor)) {
            if (System.nanoTime() - deadline > 0) {
                everNeverIdle = true;
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
            counted.forEach(gpu -> gpu.counter().drain());
        }
        return counted.stream().allMatch(gpu -> gpu.counter().isSettled());
    }

    private static String describe(RuntimeException e) {
        Throwable cause = e instanceof CompletionException && e.getCause() != null ? e.getCause() : e;
        return cause instanceof CounterException known ? known.getMessage() : "Counting failed: " + cause;
    }

    /** The devices that were counted. */
    public synchronized List<Gpu> gpus() {
        return List.copyOf(everCounted);
    }

    /** Why counting could not start in any iteration. */
    public synchronized Optional<String> refusal() {
        return everStarted ? Optional.empty() : Optional.ofNullable(fault);
    }

    /** Lets go of the counters. */
    @Override
    public void close() {
        prepared.exceptionally(_ -> null).join();
        background.shutdown();
        devices.exceptionally(_ -> List.of()).join().forEach(WatchedGpu::close);
    }
}
