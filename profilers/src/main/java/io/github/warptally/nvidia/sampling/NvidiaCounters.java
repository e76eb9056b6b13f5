package io.github.warptally.nvidia.sampling;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.driver.Nvml;
import io.github.warptally.nvidia.driver.Tenants;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Samples the NVIDIA devices that a fork uses. An iteration is cut out between two idle samples, which needs no context
 * and covers all of the fork's.
 */
public final class NvidiaCounters implements ExternalCounters {
    /**
     * As a task, it only surveys the machine.
     *
     * @param devices none for those that the benchmark uses
     */
    public record Setup(@Nullable String cupti, List<Integer> devices, Selection selection)
            implements ExternalCounters.Setup, ChildJvm.Task<Survey> {
        @Override
        public Survey answer() {
            return Survey.take(cupti == null ? null : Path.of(cupti), devices, selection);
        }

        @Override
        public ExternalCounters open() {
            return new NvidiaCounters(answer(), selection.metrics().contains(Metric.ENERGY));
        }

        @Override
        public Optional<Library> library() {
            return Optional.of(new Library("cupti", Objects.requireNonNullElse(cupti, "")));
        }
    }

    private enum Settling {
        IDLE,
        /** Waiting any longer would change the score. */
        QUEUED,
        NEVER_IDLE
    }

    private static final long POLL_NANOS = 100_000;

    /** The share of an iteration for which a timed fork's queue may be left to drain at each edge. */
    private static final double UNFELT_SHARE = 0.0025;

    /** One busy sample after the mark may only be late. */
    private static final double LEAST_QUEUE_SAMPLES = 1.5;

    /** A timed fork waits only for idle samples, so this means that none arrive. */
    private static final Duration TIMED_PATIENCE = Duration.ofSeconds(2);

    /** Kernels that ran for longer than the calls took were not waited for. The margin is for rounding. */
    private static final double BUSIER_THAN_ISSUED = 1.05;

    /** Once the GPU has failed to fall idle, later iterations do not wait as long again. */
    private static final Duration SHORT_PATIENCE = Duration.ofMillis(50);

    private final Survey survey;
    private final ScheduledExecutorService background = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("warptally-nvml").daemon().factory());
    private final List<WatchedGpu> devices = new ArrayList<>();
    private final Map<Tenants, Reason> refused = new LinkedHashMap<>();
    private CompletableFuture<?> started = CompletableFuture.completedFuture(null);
    private List<Integer> nextSets = List.of();
    private ForkState state = new ForkState(new Fork(true, 0, false, Duration.ZERO), nextSets);

    private static final class ForkState {
        final Fork fork;
        final Deque<Integer> sets;
        final Map<Integer, Tally> further = new HashMap<>();
        final Set<Gpu> everCounted = new LinkedHashSet<>();
        List<WatchedGpu> counted = List.of();
        int set;
        boolean first = true;
        boolean leavesQueueAlone;
        boolean everNeverIdle;
        Settling atStart = Settling.IDLE;

        @Nullable
        Reason fault;

        ForkState(Fork fork, List<Integer> sets) {
            this.fork = fork;
            this.sets = new ArrayDeque<>(sets);
        }
    }

    private NvidiaCounters(Survey survey, boolean measuresEnergy) {
        this.survey = survey;
        for (Survey.Device device : survey.devices()) {
            switch (device) {
                case Survey.Countable countable -> devices.add(new WatchedGpu(countable, measuresEnergy, background));
                case Survey.Refused(int index, Reason reason) -> watchRefused(index, reason);
            }
        }
    }

    private void watchRefused(int index, Reason reason) {
        try {
            refused.put(new Tenants(new Nvml(index)), reason);
        } catch (CounterException unknownToNvml) {
            // Then no benchmark can be using it either.
        }
    }

    public Survey survey() {
        return survey;
    }

    /** How many sets of counters a diagnosis takes beside the usual one. They are numbered from 1. */
    public int furtherSets() {
        return devices.stream().mapToInt(gpu -> gpu.further().size()).max().orElse(0);
    }

    /** Gives the first windows of the next fork these sets, until one with the usual set, which is 0, sees no kernel. */
    public void schedule(List<Integer> sets) {
        nextSets = sets;
    }

    /** What each further set counted in its last window of the latest fork. */
    public Map<Integer, Tally> further() {
        return state.further;
    }

    private Stream<Tenants> tenants() {
        return Stream.concat(devices.stream().map(WatchedGpu::tenants), refused.keySet().stream());
    }

    /** The samplers start in the background, where that overlaps with the start of the fork's JVM. */
    @Override
    public void prepare(Fork fork) {
        awaitStart();
        state = new ForkState(fork, nextSets);
        nextSets = List.of();
        devices.forEach(gpu -> gpu.choose(Objects.requireNonNullElse(state.sets.peek(), 0)));
        devices.forEach(WatchedGpu::stopPolling);
        tenants().forEach(Tenants::lookBeforeFork);
        if (survey.isFixed()) {
            started = CompletableFuture.runAsync(
                    () -> devices.forEach(gpu -> gpu.counter().ensureRunning()), background);
        }
    }

    /** A failure shows again when the first window tries. */
    private void awaitStart() {
        started.exceptionally(_ -> null).join();
    }

    @Override
    public void attach(int process, int mainThread) {
        tenants().forEach(tenants -> tenants.follow(process));
    }

    @Override
    public void open(boolean measured, List<Integer> workers) {
        state.fault = null;
        state.set = 0;
        if (state.leavesQueueAlone) {
            return;
        }
        try {
            awaitStart();
            int next = Objects.requireNonNullElse(state.sets.poll(), 0);
            boolean scored = measured && state.fork.timed();
            state.set = next > 0 && !scored && next <= furtherSets() ? next : 0;
            devices.forEach(gpu -> gpu.choose(state.set));
            state.counted = survey.isFixed() ? devices : devicesInUse();
            long markNanos = System.nanoTime();
            state.counted.forEach(WatchedGpu::prepare);
            state.counted.forEach(gpu -> state.everCounted.add(gpu.gpu()));
            state.atStart = awaitSettled(markNanos);
            // What a trial's set-up left queued is gone before the first measurement.
            state.leavesQueueAlone = state.atStart == Settling.QUEUED && (measured || !state.first);
            state.counted.stream()
                    .filter(_ -> !state.leavesQueueAlone)
                    .forEach(gpu -> gpu.begin(state.fork.iterationNanos()));
        } catch (RuntimeException e) {
            state.fault = CounterException.reasonOf(e);
        }
        state.first = false;
    }

    @Override
    public Tally close(long openNanos) {
        Tally counted = count(openNanos);
        if (state.set > 0) {
            state.further.put(state.set, counted);
        } else if (!(counted.amount(Quantity.DISPATCHES) > 0)) {
            state.sets.clear();
        }
        return counted;
    }

    private Tally count(long openNanos) {
        if (state.fault != null || state.leavesQueueAlone) {
            return Tally.withheld(state.fault != null ? state.fault : Obstacle.DEFERRED);
        }
        List<WatchedGpu> counted = state.counted;
        counted.forEach(WatchedGpu::stopPolling);
        long markNanos = System.nanoTime();
        counted.forEach(gpu -> gpu.counter().mark());
        counted.forEach(WatchedGpu::look);
        Settling atEnd = awaitSettled(markNanos);
        state.leavesQueueAlone = atEnd == Settling.QUEUED;
        if (atEnd == Settling.QUEUED || state.atStart == Settling.QUEUED) {
            return Tally.withheld(Obstacle.DEFERRED);
        }
        Optional<Reason> unsettled = atEnd == Settling.IDLE && state.atStart == Settling.IDLE
                ? Optional.empty()
                : Optional.of(Obstacle.NEVER_IDLE);

        // A device that the benchmark only has open would water down the shares of those that work.
        List<WatchedGpu> working =
                counted.stream().filter(gpu -> gpu.counter().mayHaveWorked()).toList();
        var sum = new Tally();
        (working.isEmpty() ? counted : working).forEach(gpu -> sum.add(gpu.tally((double) openNanos, unsettled)));
        if (sum.amount(Quantity.BUSY_NANOS) > BUSIER_THAN_ISSUED * counted.size() * (double) openNanos) {
            sum.markWorkLeftQueued();
        }
        if (!survey.isFixed() && !counted.containsAll(devicesInUse())) {
            sum.withholdWork(Obstacle.NEW_DEVICE);
        }
        if (state.fork.invocationFixtures()) {
            SharedTraffic.withholdFixtures(sum);
        }
        return sum;
    }

    /** Those on which NVML lists the fork, or else the one that was opened since it started, or else the first. */
    private List<WatchedGpu> devicesInUse() {
        Map<Tenants, Tenants.Evidence> evidence = tenants().collect(Collectors.toMap(one -> one, Tenants::look));
        Tenants.Evidence best = Collections.max(evidence.values());
        if (best == Tenants.Evidence.NONE) {
            return devices.subList(0, 1);
        }
        evidence.values().removeIf(other -> other != best);
        if (best == Tenants.Evidence.NEWCOMER && evidence.size() > 1) {
            throw new CounterException(Obstacle.UNKNOWN_DEVICE);
        }
        refused.forEach((tenants, reason) -> {
            if (evidence.containsKey(tenants)) {
                throw new CounterException(reason);
            }
        });
        return devices.stream()
                .filter(gpu -> evidence.containsKey(gpu.tenants()))
                .toList();
    }

    /** The samples see all contexts and engines. Beside a neighbour, the iteration is spoilt whatever they say. */
    private Settling awaitSettled(long markNanos) {
        Fork fork = state.fork;
        double unfeltNanos = fork.timed()
                ? Math.max(
                        UNFELT_SHARE * (double) fork.iterationNanos(), LEAST_QUEUE_SAMPLES * Plan.USUAL_INTERVAL_NANOS)
                : Double.POSITIVE_INFINITY;
        Duration patience = state.everNeverIdle ? SHORT_PATIENCE : fork.timed() ? TIMED_PATIENCE : fork.patience();
        long deadline = System.nanoTime() + patience.toNanos();
        while (state.counted.stream().anyMatch(WatchedGpu::isWorthWaitingFor)) {
            if (state.counted.stream().anyMatch(gpu -> gpu.counter().busyNanosSinceMark() > unfeltNanos)) {
                return Settling.QUEUED;
            }
            if (System.nanoTime() - deadline > 0) {
                state.everNeverIdle = true;
                return Settling.NEVER_IDLE;
            }
            // No whole sample can follow the mark any sooner.
            LockSupport.parkNanos(Math.max(POLL_NANOS, markNanos + 2 * Plan.USUAL_INTERVAL_NANOS - System.nanoTime()));
            state.counted.forEach(gpu -> gpu.counter().drain());
        }
        return state.counted.stream().allMatch(gpu -> gpu.counter().isSettled()) ? Settling.IDLE : Settling.NEVER_IDLE;
    }

    @Override
    public Provenance finish() {
        devices.forEach(WatchedGpu::stopPolling);
        return new Provenance(
                List.copyOf(state.everCounted),
                state.fork.timed()
                        ? List.of()
                        : List.of(
                                "GPU counters: sampled in an untimed fork, since work stays queued between iterations"),
                List.of(),
                state.everCounted.isEmpty() ? state.fault : null);
    }

    @Override
    public void release() {
        awaitStart();
        devices.forEach(WatchedGpu::release);
    }
}
