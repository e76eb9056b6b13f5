package io.github.warptally.papi;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Selection;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What PAPI is to count on a GPU, in the untimed JVM. */
public record PapiGpuProfiling(String library, GpuVendor vendor, Selection selection) implements UntimedProfiling {
    private static final String GUIDE = "https://github.com/icl-utk-edu/papi/wiki/Downloading-and-Installing-PAPI";

    /** The default metrics that a vendor's table has. */
    public static Set<Metric> metricsOf(GpuVendor vendor) {
        Set<Metric> metrics = allMetricsOf(vendor);
        metrics.retainAll(Metric.SAMPLED);
        return metrics;
    }

    public static Set<Metric> allMetricsOf(GpuVendor vendor) {
        Set<Quantity> counted = EnumSet.of(Quantity.OPERATIONS);
        vendor.passes().forEach(pass -> pass.forEach(event -> counted.addAll(event.quantities())));
        Set<Metric> metrics = EnumSet.copyOf(Metric.COUNTED);
        metrics.removeIf(metric -> !counted.contains(metric.numerator()) || !counted.contains(metric.denominator()));
        return metrics;
    }

    public static CounterException noComponent(String what, List<String> components) {
        return new CounterException(what + " has no " + String.join(" or ", components)
                + " component, and no packaged PAPI has. Build one with --with-components="
                + components.getFirst() + " (" + GUIDE + "), and name it with papi=PATH.");
    }

    /** Nothing says whether the user's events fit together, so each has a pass of its own. */
    public List<List<Event>> plan() {
        List<List<Event>> plan = new ArrayList<>(vendor.passes());
        plan.removeIf(pass -> pass.stream().noneMatch(event -> event.serves(selection.metrics())));
        selection.events().forEach(name -> plan.add(List.of(Event.of(name))));
        return plan;
    }

    /** Whether there is anything to count. */
    public boolean isEmpty() {
        return plan().isEmpty();
    }

    @Override
    public Map<String, String> environment() {
        return vendor.environment();
    }

    /** Starting and stopping write megabytes of their own. */
    @Override
    public Duration passLength() {
        return Duration.ofMillis(200);
    }

    @Override
    public Passes open() {
        return new GpuPasses(this);
    }

    /** Starts PAPI and the vendor's component on this thread. Returns their names, or throws why they cannot count. */
    Started start() {
        String papi = Papi.load(Path.of(library));
        String component = vendor.components().stream()
                .filter(name -> Papi.component(name).isPresent())
                .findFirst()
                .orElseThrow(() -> noComponent(papi + " at " + library, vendor.components()));
        var started = new Started(papi, component);
        vendor.earlyDevices().stream().findFirst().ifPresent(device -> wake(started, device));
        // From its first stop on, rocp_sdk knows only the names that it has been given before.
        for (int device : vendor.earlyDevices()) {
            plan().forEach(pass -> pass.forEach(event -> Papi.lookUp(spell(started, event, device))));
        }
        return started;
    }

    String spell(Started started, Event event, int device) {
        return event.name().contains(":::") ? event.name() : vendor.spell(started.component, event.name(), device);
    }

    /** A component starts only when it is first given an event. */
    void wake(Started started, int device) {
        try {
            EventSet.of(List.of(vendor.spell(
                            started.component,
                            vendor.passes().getFirst().getFirst().name(),
                            device)))
                    .close();
        } catch (CounterException e) {
            String complaint = Papi.component(started.component).orElseThrow().complaint();
            throw new CounterException("PAPI's " + started.component + " component does not work. "
                    + (complaint.isEmpty() ? e.getMessage() : "It says: " + complaint));
        }
    }

    /** Tries the component in a JVM that runs no benchmark. */
    public record Trial(PapiGpuProfiling profiling) implements ChildJvm.Task<Started> {
        @Override
        public Started answer() {
            return new GpuPasses(profiling).tryComponent();
        }
    }

    /** The PAPI and the component that count. */
    public record Started(String papi, String component) implements Serializable {
        @Override
        public String toString() {
            return papi + ", component " + component;
        }
    }
}
