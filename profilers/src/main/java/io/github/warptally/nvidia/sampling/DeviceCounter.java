package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.driver.Neighbours;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts one device's stream of samples into the tallies of iterations. */
public final class DeviceCounter implements SampleStream.Listener, AutoCloseable {
    private static final Quantity[] QUANTITIES = Quantity.values();

    /** A decoding that starts any closer to an iteration's end is still under way when it comes. */
    private static final long LAST_READING_NANOS = 1_000_000;

    /** Lets a waiting fork have the lock between two readings that follow each other at once. */
    private static final long LEAST_PAUSE_NANOS = 50_000;

    private final Supplier<SampleBuffer> sampler;
    private final Plan plan;
    private final Consumer<Sample> observer;
    private @Nullable SampleStream stream;

    private @Nullable Thread reader;
    private long drainedNanos = System.nanoTime();
    private long expectedEndNanos = drainedNanos;
    private Tally tally = new Tally();
    private @Nullable Reason fault;
    private boolean needsEverySample = true;
    private boolean worked;
    private double switches;
    private double draws;
    private double idlePcieOutPerNano = Double.POSITIVE_INFINITY;

    private int samplesSinceMark;
    private double busyNanosSinceMark;
    private boolean idle;

    public DeviceCounter(int index, Plan plan, Consumer<Sample> observer) {
        this(() -> SampleImage.start(index, plan), plan, observer);
    }

    DeviceCounter(Supplier<SampleBuffer> sampler, Plan plan, Consumer<Sample> observer) {
        this.observer = observer;
        this.sampler = sampler;
        this.plan = plan;
    }

    /** For counts that are only held against each other, which a whole sample that is lost does not spoil. */
    static DeviceCounter ofRates(int index, Plan plan) {
        var counter = new DeviceCounter(index, plan, _ -> {});
        counter.needsEverySample = false;
        return counter;
    }

    /** Starts the sampler, or starts it anew after a fault or a close. */
    public synchronized void ensureRunning() {
        if (stream == null) {
            var started = new SampleStream(sampler.get(), plan);
            stream = started;
            reader = Thread.ofPlatform().name("warptally-reader").daemon().start(() -> readWhileCurrent(started));
        }
    }

    private void readWhileCurrent(SampleStream started) {
        while (true) {
            long rest;
            synchronized (this) {
                if (stream != started) {
                    return;
                }
                if (untilNextReading(started) <= 0) {
                    drain();
                }
                rest = untilNextReading(started);
            }
            LockSupport.parkNanos(Math.max(rest, LEAST_PAUSE_NANOS));
        }
    }

    /** The readings close in on the iteration's end, since the fork waits while what is left is decoded. */
    private long untilNextReading(SampleStream running) {
        long halfWay = (expectedEndNanos - drainedNanos) / 2;
        long rest = halfWay > LAST_READING_NANOS ? Math.min(halfWay, running.restNanos()) : running.restNanos();
        return drainedNanos + rest - System.nanoTime();
    }

    synchronized void expectEndIn(long nanos) {
        expectedEndNanos = System.nanoTime() + nanos;
        LockSupport.unpark(reader);
    }

    public synchronized void drain() {
        if (stream == null) {
            return;
        }
        // What arrives during a decoding is left for the next, and on a busy GPU that is a third of the time.
        drainedNanos = System.nanoTime();
        try {
            stream.drain(this);
        } catch (RuntimeException e) {
            fault = CounterException.reasonOf(e);
            close();
        }
    }

    /** Notes the present, so that {@link #isSettled} speaks of samples that begin after it. */
    synchronized void mark() {
        drain();
        samplesSinceMark = 0;
        busyNanosSinceMark = 0;
    }

    /** Whether the latest sample is idle and began after the mark, or no more will come. */
    synchronized boolean isSettled() {
        return stream == null || (samplesSinceMark > 1 && idle);
    }

    /** For how long work went on after the mark, in whole samples. */
    synchronized double busyNanosSinceMark() {
        return busyNanosSinceMark;
    }

    /** Drops what was counted so far. */
    synchronized void reset() {
        tally = new Tally();
        worked = false;
        fault = stream == null ? fault : null;
        switches = 0;
        draws = 0;
    }

    /** Whether a sample since the reset shows work, or one that might have is missing. */
    synchronized boolean mayHaveWorked() {
        return worked || fault != null;
    }

    synchronized Optional<Reason> objection(Neighbours neighbours) {
        return neighbours.objection(switches, draws);
    }

    public synchronized Optional<Reason> fault() {
        return Optional.ofNullable(fault);
    }

    /** What was counted since the reset. */
    synchronized Tally tally() {
        if (fault != null) {
            return Tally.withheld(fault);
        }
        var counted = new Tally();
        counted.add(tally);
        return counted;
    }

    /** Withholds what the plan lacks, and what the sampler or a copy had a share in. */
    synchronized void withholdUnsound(Tally counted) {
        plan.gaps().forEach(counted::withhold);
        SharedTraffic.withholdMixed(counted, idlePcieOutPerNano);
    }

    @Override
    public void sample(Sample sample, boolean timed) {
        observer.accept(sample);
        for (Quantity quantity : QUANTITIES) {
            tally.add(quantity, sample.amount(quantity));
        }
        // Each becomes NaN if the plan lacks it.
        switches += sample.value(Signal.CONTEXT_SWITCHES);
        draws += sample.value(Signal.DRAWS);
        boolean working = !sample.isIdle();
        worked |= working;
        idle = timed && !working;
        if (idle) {
            idlePcieOutPerNano = Math.min(idlePcieOutPerNano, sample.value(Signal.PCIE_OUT) / sample.nanos());
        }
        // The sample that was under way at the mark holds work from before it.
        if (++samplesSinceMark > 1 && working) {
            busyNanosSinceMark += sample.nanos();
        }
    }

    @Override
    public void lost() {
        fault = needsEverySample ? Obstacle.SAMPLES_LOST : fault;
    }

    @Override
    public synchronized void close() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
