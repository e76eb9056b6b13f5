package io.github.warptally.nvidia;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be counted on this machine: the CUPTI to load, and a plan or a refusal for each device. */
public final class Survey implements Serializable {
    /** How a refusal starts that tracing can make up for. */
    public static final String NO_PERMISSION = "No permission to read the GPU's counters.";

    sealed interface Device extends Serializable {}

    record Countable(Gpu gpu, Plan plan) implements Device {}

    record Refused(int index, String reason) implements Device {}

    private final String cupti;
    private final List<Device> devices;
    private final boolean chosenByUser;

    private Survey(String cupti, List<Device> devices, boolean chosenByUser) {
        this.cupti = cupti;
        this.devices = devices;
        this.chosenByUser = chosenByUser;
    }

    /**
     * Tries everything up to running a sampler. This loads CUPTI for good, so it belongs in a JVM of its own.
     *
     * @param indexes the devices that must be countable; if empty, any one will do
     * @throws CounterException with the cause and the fix, if nothing could be counted
     */
    public static Survey take(@Nullable Path cuptiPlace, List<Integer> indexes, Selection selection) {
        CuptiChoice cupti = load(findDriverAndCupti(cuptiPlace));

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
                devices.add(new Refused(index, e.getMessage()));
            }
        }
        for (Device device : devices) {
            if (device instanceof Refused refused && (!sampled || !indexes.isEmpty())) {
                throw new CounterException(refused.reason());
            }
        }
        return new Survey(cupti.file().toString(), List.copyOf(devices), !indexes.isEmpty());
    }

    /** Loads the copy that suits the driver. */
    static CuptiChoice load(List<CuptiChoice> copies) {
        Version driver = Driver.version();
        CuptiChoice cupti = CuptiChoice.best(copies, driver);
        Cupti.load(cupti.file());
        if (cupti.version().compareTo(driver) > 0) {
            requireStart(cupti, driver);
        }
        return cupti;
    }

    /** A machine that lacks both is told so at once. */
    static List<CuptiChoice> findDriverAndCupti(@Nullable Path cuptiPlace) {
        var problems = new StringJoiner("\n");
        List<Path> files = List.of();
        try {
            Driver.start();
        } catch (CounterException e) {
            problems.add(e.getMessage());
        }
        try {
            files = CuptiChoice.files(cuptiPlace);
        } catch (CounterException e) {
            problems.add(e.getMessage());
        }
        if (problems.length() > 0) {
            throw new CounterException(problems.toString());
        }
        // CUPTI 13.2 crashes when it is called without a driver.
        return CuptiChoice.identify(files);
    }

    /** A CUPTI that is a minor version ahead of the driver works with some drivers only. */
    private static void requireStart(CuptiChoice cupti, Version driver) {
        try {
            Cupti.initialize();
        } catch (CounterException e) {
            throw new CounterException(cupti.mismatch(driver).getMessage() + "\n" + e.getMessage());
        }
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
        selection.events().forEach(name -> RangeOrder.requireKnown(chip, name));
        Set<Metric> metrics = selection.metrics();
        Set<Metric> sampled = EnumSet.copyOf(Metric.SAMPLED);
        sampled.retainAll(metrics);
        // A plan without metrics still finds the window's edges and the GPU's neighbours.
        Plan plan = Planner.plan(chip, sampled.isEmpty() ? Set.of(Metric.TIME) : sampled);
        if (selection.events().isEmpty()
                && metrics.stream().noneMatch(metric -> RangeOrder.gives(metric) || plan.gives(metric))) {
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

    List<Device> devices() {
        return devices;
    }

    /** Whether all of the devices are counted, whichever the benchmark uses. */
    boolean isFixed() {
        return chosenByUser || devices.size() == 1;
    }
}
