package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Selection;
import io.github.warptally.papi.Papi;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each of the wanted events is counted on this machine, or why it is not. */
public final class CpuPlan {
    private static final String KERNEL = "the kernel's perf events";
    private static final String ACCOUNTING = "the kernel's accounting";

    private final PapiTurns papiTurns = new PapiTurns();
    private final List<Meter.Group> own = new ArrayList<>();
    private final Map<Event, String> missing = new LinkedHashMap<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private @Nullable String papi;
    private String papiObstacle = "";

    private CpuPlan() {}

    /** Loads PAPI for good, if there is a library. */
    public static CpuPlan of(Selection selection, @Nullable String library) {
        var plan = new CpuPlan();
        if (library != null) {
            plan.loadPapi(Path.of(library));
        }
        Generic.behind(selection.metrics()).forEach(plan::place);
        selection.events().forEach(name -> plan.placeUsers(Event.of(name)));
        return plan;
    }

    private void loadPapi(Path library) {
        try {
            papi = Papi.load(library);
            Papi.component("perf_event")
                    .filter(component -> !component.complaint().isEmpty())
                    .ifPresent(component -> papiObstacle = papi + " cannot count on this processor ("
                            + component.complaint() + "). Name a newer one with papi=PATH.");
        } catch (CounterException e) {
            papiObstacle = e.getMessage();
        }
    }

    private void place(Generic generic) {
        Event event = generic.event();
        if (papi != null && papiObstacle.isEmpty()) {
            try {
                papiTurns.add(event, generic.isSoftware());
                sources.add(papi);
                return;
            } catch (CounterException e) {
                // The kernel may count what PAPI does not know of, and otherwise gives the better reason.
            }
        }
        try {
            Meter.Group group = KernelMeter.group(generic);
            group.opener().get().close();
            own.add(group);
            sources.add(KERNEL);
        } catch (CounterException e) {
            if (generic.isSoftware()) {
                own.add(new Meter.Group(List.of(event), () -> new UsageMeter(generic, false)));
                sources.add(ACCOUNTING);
            } else {
                missing.put(event, e.getMessage());
            }
        }
    }

    private void placeUsers(Event event) {
        if (papi == null) {
            missing.put(event, papiObstacle);
            return;
        }
        if (Papi.isFloatingPoint(event.name())) {
            missing.put(
                    event, "PAPI gives it as a floating-point value, and only counts can be divided by operations.");
            return;
        }
        try {
            papiTurns.add(event, false);
            sources.add(papi);
        } catch (CounterException e) {
            String reason = papiObstacle.isEmpty()
                    ? e.getMessage() + " 'warptally counters' lists those that it can."
                    : papiObstacle;
            missing.put(
                    event,
                    papiObstacle.isEmpty() && PapiMeter.needsKernelMode(event)
                            ? "It happens in the kernel, which this user may not count. "
                                    + Paranoia.fix(Paranoia.KERNEL_MODE_ALLOWED)
                            : reason);
        }
    }

    /** The groups that each iteration counts, in turn. There is at least one turn. */
    List<List<Meter.Group>> turns() {
        return papiTurns.turns().stream()
                .map(turn -> Stream.concat(turn.stream(), own.stream()).toList())
                .toList();
    }

    /** Whether the kernel's perf events give it, which they can for any thread. */
    boolean countsByPerf() {
        return !sources.contains(ACCOUNTING);
    }

    Map<Event, String> missing() {
        return missing;
    }

    /** The version of the PAPI that is loaded. */
    Optional<String> papi() {
        return Optional.ofNullable(papi);
    }

    /** Why PAPI counts none of the processor's events, or empty. */
    String papiObstacle() {
        return papiObstacle;
    }

    /** As in "PAPI 7.2.0". */
    public String source() {
        return (sources.isEmpty() ? "none" : String.join(" and ", sources))
                + (papiObstacle.isEmpty() ? "" : ". " + papiObstacle);
    }
}
