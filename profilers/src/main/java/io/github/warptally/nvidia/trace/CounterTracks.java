package io.github.warptally.nvidia.trace;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Unit;
import io.github.warptally.nvidia.sampling.DeviceCounter;
import io.github.warptally.nvidia.sampling.Plan;
import io.github.warptally.nvidia.sampling.Sample;
import io.github.warptally.nvidia.sampling.Survey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Draws one device's samples on a timeline. Tracing adds instructions to each kernel, so those have no track. */
final class CounterTracks implements AutoCloseable {
    /** A sample takes 40 us to evaluate. */
    private static final long FINEST_NANOS = 100_000;

    private static final int SAMPLES_A_PASS = 1000;

    /** A rate over the sample's whole time, or a share of a peak while kernels ran. */
    private record Track(Metric metric, Quantity over, Unit unit) {
        static Track rate(Metric metric) {
            return new Track(metric, Quantity.SAMPLED_NANOS, Unit.GIGABYTES_PER_SECOND);
        }

        static Track of(Metric metric) {
            return new Track(metric, metric.denominator(), metric.unit());
        }
    }

    private static final List<Track> TRACKS = List.of(
            new Track(Metric.BUSY, Quantity.SAMPLED_NANOS, Unit.PERCENT),
            Track.of(Metric.OCCUPANCY),
            Track.rate(Metric.DRAM_READ),
            Track.rate(Metric.DRAM_WRITE),
            Track.rate(Metric.L2_BYTES),
            Track.of(Metric.FP32_UTILIZATION),
            Track.of(Metric.FP64_UTILIZATION),
            Track.of(Metric.TENSOR_UTILIZATION),
            Track.rate(Metric.PCIE_IN),
            Track.of(Metric.CLOCK));

    private final Map<Track, String> names = new LinkedHashMap<>();
    private final Timeline timeline;
    private final DeviceCounter counter;

    /** Starts sampling, finely enough for passes of this length. */
    CounterTracks(Survey.Countable device, long passNanos, Timeline timeline) {
        this.timeline = timeline;
        int index = device.gpu().index();
        TRACKS.stream()
                .filter(track -> device.plan().gives(track.metric))
                .forEach(track -> names.put(
                        track, index + " " + track.metric.noun().replace("GPU ", "") + ", " + track.unit.symbol()));
        long interval = Math.clamp(passNanos / SAMPLES_A_PASS, FINEST_NANOS, Plan.USUAL_INTERVAL_NANOS);
        counter = new DeviceCounter(index, device.plan().every(interval), this::draw);
        counter.ensureRunning();
    }

    private void draw(Sample sample) {
        names.forEach((track, name) -> {
            double over = sample.amount(track.over);
            double value = over > 0 ? track.unit.scale(sample.amount(track.metric.numerator()) / over) : 0;
            timeline.point(
                    name,
                    sample.endNanos() - (long) sample.nanos(),
                    Math.rint(10 * (track.unit == Unit.PERCENT ? Math.min(value, 100) : value)) / 10);
        });
    }

    /** Why the tracks are not whole. */
    Optional<String> fault() {
        return counter.fault().map(Reason::sentence);
    }

    @Override
    public void close() {
        // The sample that is under way holds the end of the last kernel.
        LockSupport.parkNanos(2 * Plan.USUAL_INTERVAL_NANOS);
        counter.drain();
        counter.close();
    }
}
