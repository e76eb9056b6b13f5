package io.github.warptally.jmh;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.papi.Papi;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of {@code -prof cpu-counters}. */
record CpuOptions(
        Selection selection, boolean allThreads, @Nullable String papi) {
    private static final String NO_PAPI = "none";

    static CpuOptions parse(String text) {
        var line = new OptionLine(
                Kind.CPU_COUNTERS, text, List.of("metrics", "events", "threads", "papi"), CpuOptions::help);
        Set<Metric> metrics = line.metrics(line.items("metrics"), "cpu.", Metric.CPU, Map.of());
        boolean allThreads =
                line.oneOf("threads", "workers", "all").filter("all"::equals).isPresent();
        if (!line.items("events").isEmpty() && (allThreads || NO_PAPI.equals(line.text("papi")))) {
            throw line.error(
                    "PAPI counts events=, and only on the workers, so it does not go with threads=all or papi=none.");
        }
        return new CpuOptions(
                new Selection(metrics.isEmpty() ? Metric.CPU : metrics, line.items("events")),
                allThreads,
                line.text("papi"));
    }

    /** Needs no probe, since some source always gives the time. */
    Programme prepare() {
        Optional<Path> library = NO_PAPI.equals(papi) ? Optional.empty() : Papi.find(papi);
        if (library.isEmpty() && !selection.events().isEmpty()) {
            throw new CounterException("No PAPI, which events= needs: libpapi.so was not found. " + Papi.INSTALL);
        }
        return Programme.timedOnly(new CpuCounting.Order(
                selection, library.filter(_ -> !allThreads).map(Path::toString).orElse(null), allThreads));
    }

    private static String help() {
        return """
                  metrics=NAME,...  the metrics to count, with or without 'cpu.' (default: all)
                  events=NAME,...   PAPI's presets or native events, beside them ('warptally counters' lists them)
                  threads=all       count the whole JVM, for a benchmark that hands its work to a pool (default: workers)
                  papi=PATH         libpapi.so, its folder or its prefix, or 'none' for the kernel's events (default: any)
                  help              this text

                Metrics:
                """ + OptionLine.describe(Metric.CPU);
    }
}
