package io.github.warptally.cpu;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Offer;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.papi.Papi;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The processor's metrics, and the events that PAPI offers. It loads PAPI for good, so it runs in a JVM of its own.
 *
 * @param words in lower case
 */
public record PapiOffers(@Nullable String papiPlace, List<String> words) implements ChildJvm.Task<ArrayList<Offer>> {
    /** The cuda component takes minutes to list its events, and CUPTI lists the same ones at once. */
    private static final String SLOW_COMPONENT = "cuda";

    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Offer> answer() {
        CpuPlan plan = CpuPlan.of(
                new Selection(Metric.CPU, List.of()),
                Papi.find(papiPlace).map(Path::toString).orElse(null));
        var lacking = new Tally();
        plan.missing().forEach(lacking::withhold);
        Stream.of(Quantity.OPERATIONS, Quantity.CPU_CYCLES).forEach(quantity -> lacking.add(quantity, 1));
        var offers = new ArrayList<Offer>();
        for (Metric metric : Metric.CPU) {
            offers.add(Offer.of(
                    metric,
                    "cpu-counters:metrics",
                    lacking.figure(metric) instanceof Figure.Withheld(Reason reason) ? reason.sentence() : ""));
        }
        offers.removeIf(offer -> !offer.matches(words));
        for (Papi.Component component : plan.papi().isPresent() ? Papi.components() : List.<Papi.Component>of()) {
            boolean gpu = component.name().startsWith("roc");
            if (!component.name().equals(SLOW_COMPONENT)) {
                Papi.events(component, gpu ? "gpu-counters:events" : "cpu-counters:events").stream()
                        .filter(offer -> offer.matches(words) && (gpu || counts(offer.name())))
                        .forEach(offers::add);
            }
        }
        return offers;
    }

    /** PAPI lists presets that the machine cannot count. A native event may only lack a qualifier, so it stays. */
    private static boolean counts(String name) {
        if (!name.startsWith("PAPI_") && !name.startsWith("perf::")) {
            return true;
        }
        try {
            new PapiMeter(List.of(Event.of(name)), Threads.OWN).close();
            return true;
        } catch (CounterException e) {
            return false;
        }
    }
}
