package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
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

    private final Threads trial;
    private final boolean hybrid = CoreKinds.ofThisMachine().isHybrid();
    private final PapiTurns papiTurns;
    private List<List<Meter.Group>> turns = List.of();
    /** These are the slowest to read, so they come first. */
    private final List<Meter.Group> accounted = new ArrayList<>();

    private final List<Meter.Group> own = new ArrayList<>();
    private final Map<Event, Reason> missing = new LinkedHashMap<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private @Nullable String papi;
    private @Nullable Reason perfObstacle;
    private String papiObstacle = "";

    private CpuPlan(Threads trial) {
        this.trial = trial;
        papiTurns = new PapiTurns(trial);
    }

    /** For counting on one's own thread. Loads PAPI for good, if there is a library. */
    public static CpuPlan of(Selection selection, @Nullable String library) {
        return of(selection, library, Threads.OWN);
    }

    /** For counting on another process. This process's first thread stands in for it. */
    static CpuPlan fromOutside(Selection selection, @Nullable String library) {
        int process = (int) ProcessHandle.current().pid();
        return of(selection, library, new Threads.One(process, process));
    }

    private static CpuPlan of(Selection selection, @Nullable String library, Threads trial) {
        var plan = new CpuPlan(trial);
        if (library != null) {
            plan.loadPapi(Path.of(library));
        }
        GenericEvent.behind(selection.metrics()).forEach(plan::place);
        selection.events().forEach(name -> plan.placeUsers(Event.of(name)));
        plan.turns = plan.papiTurns.turns().stream()
                .map(turn -> Stream.of(plan.accounted, turn, plan.own)
                        .flatMap(List::stream)
                        .toList())
                .toList();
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

    private void place(GenericEvent generic) {
        Event event = generic.event();
        if (generic == GenericEvent.PAGE_FAULTS) {
            // An ordinary user's perf events miss those that a system call causes.
            placeInAccounting(generic);
            return;
        }
        // PAPI counts a hardware event on one kind of core.
        if (papi != null && papiObstacle.isEmpty() && (generic.isSoftware() || !hybrid)) {
            try {
                papiTurns.add(event, generic.isSoftware());
                sources.add(papi);
                return;
            } catch (CounterException e) {
                // The kernel may count what PAPI does not know of, and otherwise gives the better reason.
            }
        }
        try {
            Meter.Group group = PerfEventMeter.group(generic);
            group.opener().apply(trial).close();
            own.add(group);
            sources.add(KERNEL);
        } catch (CounterException e) {
            if (generic.isSoftware()) {
                sources.add(ACCOUNTING);
                perfObstacle = e.reason();
                placeInAccounting(generic);
            } else {
                missing.put(event, e.reason());
            }
        }
    }

    private void placeInAccounting(GenericEvent generic) {
        Meter.Group group = UsageMeter.group(generic);
        try {
            group.opener().apply(trial).close();
            accounted.add(group);
        } catch (CounterException e) {
            missing.put(generic.event(), e.reason());
        }
    }

    private void placeUsers(Event event) {
        if (papi == null) {
            missing.put(event, new Reason.Failure(papiObstacle));
            return;
        }
        if (Papi.isFloatingPoint(event.name())) {
            missing.put(event, Obstacle.FLOATING_POINT_EVENT);
            return;
        }
        if (hybrid && PapiMeter.leavesKindOfCoreOpen(event)) {
            missing.put(
                    event,
                    new Reason.Failure(
                            "This processor has several kinds of core, and PAPI would count it on only one. Name an event for each kind, as in adl_glc::INST_RETIRED and adl_grt::INST_RETIRED."));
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
                    new Reason.Failure(
                            papiObstacle.isEmpty() && PapiMeter.needsKernelMode(event)
                                    ? "It happens in the kernel, which this user may not count. "
                                            + Paranoia.fix(Paranoia.KERNEL_MODE_ALLOWED)
                                    : reason));
        }
    }

    /** The groups that the iteration with this number counts. */
    List<Meter.Group> turn(int iteration) {
        return turns.get(iteration % turns.size());
    }

    /** Withholds what that iteration did not count, and in a short one what the reading itself adds to. */
    void withholdGaps(Tally tally, int iteration, boolean tooShort) {
        missing.forEach(tally::withhold);
        List<Event> counted = events(Stream.of(turn(iteration)));
        for (Event event : events(turns.stream())) {
            if (!counted.contains(event)) {
                tally.withhold(event, new Reason.Turns(turns.size()));
            } else if (tooShort && !event.quantities().contains(Quantity.PAGE_FAULTS)) {
                // Reading causes no page faults.
                tally.withhold(event, Obstacle.TOO_SHORT);
            }
        }
    }

    private static List<Event> events(Stream<List<Meter.Group>> turns) {
        return turns.flatMap(List::stream)
                .flatMap(group -> group.events().stream())
                .toList();
    }

    /** Whether an event that the user named is missing, although PAPI has started. */
    boolean lacksNamedEvents() {
        return papi != null
                && missing.keySet().stream()
                        .anyMatch(event -> event.quantities().isEmpty());
    }

    /** Why not even the kernel's software events can be opened. */
    Optional<Reason> perfObstacle() {
        return Optional.ofNullable(perfObstacle);
    }

    Map<Event, Reason> missing() {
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
        return (sources.isEmpty() ? (accounted.isEmpty() ? "none" : ACCOUNTING) : String.join(" and ", sources))
                + (papiObstacle.isEmpty() ? "" : ". " + papiObstacle);
    }
}
