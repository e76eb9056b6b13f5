package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.CuptiChoice;
import io.github.warptally.nvidia.cupti.DeviceSupport;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Nvml;
import io.github.warptally.nvidia.range.RangeProfiling;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be counted on this machine: the CUPTI to load, and a plan or a refusal for each device. */
public final class Survey implements Serializable {

    public sealed interface Device extends Serializable {}

    public record Countable(Gpu gpu, Plan plan) implements Device {}

    record Refused(int index, Reason reason) implements Device {}

    private final String cupti;
    private final List<Device> devices;
    private final boolean chosenByUser;

    private Survey(String cupti, List<Device> devices, boolean chosenByUser) {
        this.cupti = cupti;
        this.devices = devices;
        this.chosenByUser = chosenByUser;
    }

    /**
     * Tries everything up to running a sampler. This loads CUPTI for good.
     *
     * @param indexes the devices that must be countable; if empty, any one will do
     * @throws CounterException with the cause and the fix, if nothing could be counted
     */
    public static Survey take(@Nullable Path cuptiPlace, List<Integer> indexes, Selection selection) {
        CuptiChoice cupti = CuptiChoice.load(CuptiChoice.findDriverAndCupti(cuptiPlace));

        Map<String, Plan> plans = new HashMap<>();
        List<Device> devices = new ArrayList<>();
        boolean sampled = false;
        for (int index : existing(indexes)) {
            try {
                var nvml = new Nvml(index);
                String chip = DeviceSupport.requireSupported(index, nvml);
                Plan plan = plans.computeIfAbsent(chip, _ -> usefulPlan(chip, selection));
                // Trying takes a quarter of a second, and holds counters that may be someone else's.
                if (!sampled || !indexes.isEmpty()) {
                    PmSampler.start(index, plan).close();
                    sampled = true;
                }
                devices.add(new Countable(
                        new Gpu(index, Driver.name(Driver.device(index)), chip, nvml.driverVersion()), plan));
            } catch (CounterException e) {
                devices.add(new Refused(index, e.reason()));
            }
        }
        for (Device device : devices) {
            if (device instanceof Refused refused && (!sampled || !indexes.isEmpty())) {
                throw new CounterException(refused.reason());
            }
        }
        return new Survey(cupti.file().toString(), List.copyOf(devices), !indexes.isEmpty());
    }

    private static List<Integer> existing(List<Integer> indexes) {
        int count = Driver.deviceCount();
        for (int index : indexes) {
            if (index >= count) {
                throw new CounterException("There is no GPU " + index + ": CUDA sees " + count
                        + ", numbered from 0 after CUDA_VISIBLE_DEVICES is applied.");
            }
        }
        return indexes.isEmpty() ? IntStream.range(0, count).boxed().toList() : indexes;
    }

    private static Plan usefulPlan(String chip, Selection selection) {
        selection.events().forEach(name -> RangeProfiling.requireKnown(chip, name));
        Set<Metric> metrics = selection.metrics();
        Set<Metric> sampled = EnumSet.copyOf(Metric.SAMPLED);
        sampled.retainAll(metrics);
        // A plan without metrics still finds the window's edges and the GPU's neighbours.
        Plan plan = Planner.plan(chip, sampled.isEmpty() ? Set.of(Metric.TIME) : sampled);
        if (selection.events().isEmpty()
                && metrics.stream().noneMatch(metric -> RangeProfiling.gives(metric) || plan.gives(metric))) {
            throw new CounterException("This CUPTI has no counter that samples "
                    + metrics.stream().map(Metric::label).collect(Collectors.joining(" or ")) + " rightly on " + chip
                    + ". Choose others with metrics=.");
        }
        return plan;
    }

    /** Of the first device that can be counted. */
    public String chip() {
        return plans().findFirst().orElseThrow().chip();
    }

    /** Whether the timed fork can count it on every such device. */
    public boolean samples(Metric metric) {
        return Metric.SAMPLED.contains(metric) && plans().allMatch(plan -> plan.gives(metric));
    }

    private Stream<Plan> plans() {
        return devices.stream()
                .flatMap(
                        device -> device instanceof Countable countable ? Stream.of(countable.plan()) : Stream.empty());
    }

    public Path cupti() {
        return Path.of(cupti);
    }

    public List<Device> devices() {
        return devices;
    }

    /** Whether all of the devices are counted, whichever the benchmark uses. */
    boolean isFixed() {
        return chosenByUser || devices.size() == 1;
    }
}
