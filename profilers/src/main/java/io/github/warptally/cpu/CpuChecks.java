package io.github.warptally.cpu;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.papi.Papi;
import io.github.warptally.papi.PapiGpuProfiling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the doctor looks at for the processor's counters. It loads PAPI for good, so it runs in a JVM of its own.
 *
 * @param amdComponents those of which PAPI needs one; none without an AMD GPU
 */
public record CpuChecks(@Nullable String papiPlace, List<String> amdComponents)
        implements ChildJvm.Task<ArrayList<Check>> {

    @Override
    @SuppressWarnings("NonApiType") // It has to be serialisable.
    public ArrayList<Check> answer() {
        var checks = new ArrayList<Check>();
        Optional<Path> library = Optional.empty();
        Check.Status lack = !amdComponents.isEmpty() || papiPlace != null ? Check.Status.PROBLEM : Check.Status.ABSENT;
        String absent = "libpapi.so was not found, which only events= and AMD's GPUs need. " + Papi.INSTALL;
        try {
            library = Papi.find(papiPlace);
        } catch (CounterException e) {
            absent = e.getMessage();
        }
        CpuPlan plan = CpuPlan.of(
                new Selection(Metric.CPU, List.of()),
                library.map(Path::toString).orElse(null));
        if (plan.papi().isEmpty()) {
            checks.add(
                    library.isEmpty()
                            ? Check.of("PAPI", lack, absent)
                            : Check.of("PAPI", Check.Status.PROBLEM, plan.papiObstacle()));
        } else {
            checks.add(Check.ok("PAPI", plan.papi().get() + " at " + library.orElseThrow()));
            checks.addAll(components(plan));
        }
        int level = Paranoia.level();
        Optional<Reason> hardware = plan.missing().values().stream().findFirst();
        boolean hasCounters = CoreKinds.hasCounters(CoreKinds.DEVICES);
        // Without hardware counters, the accounting gives nearly all that perf events would.
        Check.Status closed = hasCounters ? Check.Status.PROBLEM : Check.Status.ABSENT;
        checks.add(plan.perfObstacle()
                .map(reason -> Check.of("perf_event_paranoid", closed, reason.sentence()))
                .orElse(Check.ok(
                        "perf_event_paranoid",
                        level
                                + (level > Paranoia.KERNEL_MODE_ALLOWED
                                        ? ", so only root may count context switches"
                                        : ""))));
        checks.add(hardware.map(reason -> plan.perfObstacle().isPresent() && hasCounters
                        ? Check.skipped("CPU hardware counters", "They need perf events.")
                        : Check.of("CPU hardware counters", Check.Status.ABSENT, reason.sentence()))
                .orElse(Check.ok("CPU hardware counters", "From " + plan.source())));
        return checks;
    }

    private List<Check> components(CpuPlan plan) {
        List<String> names =
                Papi.components().stream().map(Papi.Component::name).toList();
        List<Check> checks = new ArrayList<>(List.of(Check.ok("PAPI components", String.join(", ", names))));
        if (!plan.papiObstacle().isEmpty()) {
            checks.add(Check.of(
                    "PAPI on this processor",
                    Check.Status.ABSENT,
                    plan.papiObstacle() + " The default metrics work without it."));
        }
        if (!amdComponents.isEmpty() && Collections.disjoint(names, amdComponents)) {
            checks.add(Check.of(
                    "PAPI for AMD",
                    Check.Status.PROBLEM,
                    PapiGpuProfiling.noComponent("This PAPI", amdComponents).getMessage()));
        }
        return checks;
    }
}
