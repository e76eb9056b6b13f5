package io.github.warptally.nvidia.sampling;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Nvml;
import io.github.warptally.nvidia.driver.Tenants;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** All that is measured of one device: its counters, its energy, and who else is on it. */
final class WatchedGpu {
    private final Gpu gpu;
    private final boolean measuresEnergy;
    private final ScheduledExecutorService poller;
    private final int multiprocessors;
    private final Nvml nvml;
    private final Tenants tenants;
    private final Plan plan;
    private final DeviceCounter usual;
    private DeviceCounter counter;
    private int set;
    private @Nullable List<Plan> further;
    private @Nullable Future<?> polling;
    private EnergyMeter energy = new EnergyMeter();
    private volatile @Nullable Reason pollingFault;

    WatchedGpu(Survey.Countable device, boolean measuresEnergy, ScheduledExecutorService poller) {
        this.measuresEnergy = measuresEnergy;
        this.poller = poller;
        gpu = device.gpu();
        multiprocessors =
                Driver.attribute(Driver.device(gpu.index()), CudaH.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT());
        nvml = new Nvml(gpu.index());
        tenants = new Tenants(nvml);
        plan = device.plan();
        usual = new DeviceCounter(gpu.index(), plan, _ -> {});
        counter = usual;
    }

    Gpu gpu() {
        return gpu;
    }

    DeviceCounter counter() {
        return counter;
    }

    /** Planning them takes a while, so it waits until they are wanted. */
    List<Plan> further() {
        if (further == null) {
            further = Planner.further(plan);
        }
        return further;
    }

    /** Stops the sampler unless it has this set already. The usual one is 0, and stands in for any that the chip lacks. */
    void choose(int next) {
        if (next != set) {
            counter.close();
            set = next;
            counter = next == 0 || next > further().size()
                    ? usual
                    : DeviceCounter.ofRates(gpu.index(), further().get(next - 1));
        }
    }

    Tenants tenants() {
        return tenants;
    }

    /** Makes sure that the sampler runs, and forgets the past. The look at who is there overlaps with the next sample. */
    void prepare() {
        // An overflow during the fixtures shows only when the records are read.
        counter.mark();
        counter.ensureRunning();
        counter.reset();
        tenants.neighbours().forget();
        look();
    }

    void begin(long iterationNanos) {
        // An iteration that failed did not stop it.
        stopPolling();
        counter.reset();
        counter.expectEndIn(iterationNanos);
        pollingFault = null;
        var meter = new EnergyMeter();
        energy = meter;
        // No process makes a context, uses it and exits between two of these looks.
        polling = poller.scheduleAtFixedRate(
                () -> poll(meter), EnergyMeter.FIRST_READING_MILLIS, EnergyMeter.PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void poll(EnergyMeter meter) {
        try {
            if (measuresEnergy) {
                nvml.millijoules().ifPresentOrElse(meter::add, meter::miss);
            }
            look();
        } catch (RuntimeException | LinkageError e) {
            // A neighbour may have come and gone unseen.
            pollingFault = CounterException.reasonOf(e);
        }
    }

    void stopPolling() {
        if (polling != null) {
            polling.cancel(false);
        }
    }

    /** Not once it is idle, nor when a neighbour spoils the iteration whatever the counters say. */
    boolean isWorthWaitingFor() {
        return !counter.isSettled() && tenants.neighbours().objection(0, 0).isEmpty();
    }

    /** The iteration's tally. The benchmark issued its work within {@code issuedNanos}. */
    Tally tally(double issuedNanos, Optional<Reason> unsettled) {
        Tally tally = counter.tally();
        double busy = tally.amount(Quantity.BUSY_NANOS);
        double late = counter.busyNanosSinceMark();
        if (late > 0) {
            tally.markWorkLeftQueued();
        }
        double measured = Math.max(issuedNanos + late, busy);
        tally.add(Quantity.MEASURED_NANOS, measured);
        tally.add(Quantity.MULTIPROCESSOR_NANOS, multiprocessors * busy);
        counter.objection(tenants.neighbours())
                .or(() -> Optional.ofNullable(pollingFault))
                .or(() -> unsettled)
                .ifPresent(tally::withholdWork);
        counter.withholdUnsound(tally);
        energy.watts()
                .ifPresentOrElse(
                        watts -> tally.add(Quantity.MILLIJOULES, watts * measured / 1e6),
                        () -> tally.withhold(Quantity.MILLIJOULES, energy.whyNoWatts()));
        return tally;
    }

    void look() {
        var _ = tenants.look();
    }

    void release() {
        stopPolling();
        counter.close();
    }
}
