package io.github.warptally.nvidia;

import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Tally;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** All that is measured of one device in a fork: its counters, its energy, and who else is on it. */
final class WatchedGpu implements AutoCloseable {
    private final Gpu gpu;
    private final int handle;
    private final boolean measuresEnergy;
    private final ScheduledExecutorService poller;
    private final Nvml nvml;
    private final Neighbours neighbours;
    private final DeviceCounter counter;
    private @Nullable Future<?> polling;
    private EnergyMeter energy = new EnergyMeter();
    private volatile boolean ownContext;

    /** Must be made before the benchmark can make a context. */
    WatchedGpu(Survey.Countable device, boolean measuresEnergy, ScheduledExecutorService poller) {
        this.measuresEnergy = measuresEnergy;
        this.poller = poller;
        gpu = device.gpu();
        handle = Driver.device(gpu.index());
        nvml = new Nvml(gpu.index());
        neighbours = new Neighbours(nvml.occupants(), ProcessHandle.current().pid(), Neighbours.seesAllProcesses());
        counter = new DeviceCounter(gpu.index(), device.plan(), _ -> {});
    }

    Gpu gpu() {
        return gpu;
    }

    DeviceCounter counter() {
        return counter;
    }

    /** Whether this process has a context here: a primary one, a worker's, or one that only NVML knows of. */
    boolean findOwnContext(Collection<Context> contexts) {
        ownContext = Context.isOpen(handle, contexts)
                || nvml.occupants().compute().contains(ProcessHandle.current().pid());
        return ownContext;
    }

    /** Makes sure that the sampler runs, forgets the past, and looks at who is on the device now. */
    void prepare() {
        counter.ensureRunning();
        counter.reset();
        neighbours.forget();
        lookForNeighbours();
    }

    void begin() {
        // An iteration that failed did not stop it.
        stopPolling();
        counter.reset();
        var meter = new EnergyMeter();
        energy = meter;
        // No process makes a context, uses it and exits between two of these looks.
        polling = poller.scheduleAtFixedRate(
                () -> {
                    if (measuresEnergy) {
                        nvml.millijoules().ifPresentOrElse(meter::add, meter::miss);
                    }
                    lookForNeighbours();
                },
                EnergyMeter.FIRST_READING_MILLIS,
                EnergyMeter.PERIOD_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    void stopPolling() {
        if (polling != null) {
            polling.cancel(false);
        }
    }

    /** Not once it is idle, nor when a neighbour spoils the iteration whatever the counters say. */
    boolean isWorthWaitingFor() {
        return !counter.isSettled() && neighbours.objection(0, 0).isEmpty();
    }

    /** The iteration's tally, of which {@code issuedNanos} passed before the benchmark's work was known to be done. */
    Tally tally(double issuedNanos, Optional<String> unsettled) {
        Tally tally = counter.tally();
        double busy = tally.amount(Quantity.BUSY_NANOS);
        double late = counter.busyNanosSinceMark();
        if (late > 0) {
            tally.markWorkLeftQueued();
        }
        double measured = Math.max(issuedNanos + late, busy);
        tally.add(Quantity.MEASURED_NANOS, measured);
        counter.objection(neighbours).or(() -> unsettled).ifPresent(tally::withholdWork);
        counter.withholdUnsound(tally);
        energy.watts()
                .ifPresentOrElse(
                        watts -> tally.add(Quantity.MILLIJOULES, watts * measured / 1e6),
                        () -> tally.withhold(Quantity.MILLIJOULES, energy.whyNoWatts()));
        return tally;
    }

    void lookForNeighbours() {
        // A benchmark may make its first context inside the iteration.
        neighbours.observe(nvml.occupants(), ownContext || Driver.hasPrimaryContext(handle));
    }

    @Override
    public void close() {
        counter.close();
    }
}
