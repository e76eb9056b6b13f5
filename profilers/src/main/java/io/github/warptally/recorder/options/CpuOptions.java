package io.github.warptally.recorder.options;

import io.github.warptally.cpu.ForkCpuCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.papi.Papi;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code -prof cpu-counters}. */
record CpuOptions(
        Selection selection,
        ForkCpuCounters.Scope scope,
        @Nullable String papi,
        boolean withoutPapi,
        boolean sudo) implements ProfilerOptions {
    static CpuOptions parse(String text, Path workingFolder) {
        var line = new OptionLine(
                ProfilerKind.CPU_COUNTERS,
                text,
                List.of("metrics", "events", "threads", "papi", "sudo"),
                CpuOptions::help);
        Set<Metric> metrics = line.metrics(line.items("metrics"), "cpu.", Metric.CPU, Map.of());
        List<String> events = line.items("events");
        ForkCpuCounters.Scope scope = line.oneOf("threads", "application", "workers", "all")
                .map(name -> ForkCpuCounters.Scope.valueOf(name.toUpperCase(Locale.ROOT)))
                .orElse(events.isEmpty() ? ForkCpuCounters.Scope.APPLICATION : ForkCpuCounters.Scope.WORKERS);
        boolean withoutPapi = "none".equals(line.text("papi"));
        if (!events.isEmpty() && (scope != ForkCpuCounters.Scope.WORKERS || withoutPapi)) {
            throw line.error(
                    "PAPI counts events=, and only on the workers, so it does not go with other threads= or papi=none.");
        }
        return new CpuOptions(
                new Selection(metrics.isEmpty() ? Metric.CPU : metrics, events),
                scope,
                line.path("papi", workingFolder),
                withoutPapi,
                line.flag("sudo"));
    }

    @Override
    public CountingPlan plan(MachineTrials machine) {
        boolean workers = scope == ForkCpuCounters.Scope.WORKERS;
        // PAPI cannot follow threads as they start, so it is looked for only where it can serve.
        Optional<Path> library = withoutPapi || (!workers && papi == null) ? Optional.empty() : Papi.find(papi);
        if (library.isEmpty() && !selection.events().isEmpty()) {
            throw new CounterException("No PAPI, which events= needs: libpapi.so was not found. " + Papi.INSTALL);
        }
        var source = new MachineTrials.Source(
                new ForkCpuCounters.Setup(
                        selection, scope, library.map(Path::toString).orElse(null)),
                sudo);
        machine.check(source);
        return CountingPlan.timed(selection, source, scope != ForkCpuCounters.Scope.ALL, CountingPlan.FollowUp.NONE);
    }

    private static String help() {
        return """
                  metrics=NAME,...  the metrics to count, with or without 'cpu.' (default: all)
                  events=NAME,...   PAPI's presets or native events, beside them ('warptally counters' lists them)
                  threads=WHICH     application: all but the JIT's and the collector's; workers: JMH's alone; all: the whole JVM
                                    (default: application, or workers with events=)
                  papi=PATH         libpapi.so, its folder or its prefix, or 'none' for the kernel's events (default: any)
                  sudo=true         read the counters as root, through 'sudo -n'; the benchmark stays as it is
                  help              this text

                Metrics:
                """ + OptionLine.describe(Metric.CPU);
    }
}
