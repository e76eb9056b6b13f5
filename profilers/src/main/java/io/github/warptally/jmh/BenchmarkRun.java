package io.github.warptally.jmh;

import io.github.warptally.metric.Findings;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Passes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;

/** The measured forks of one benchmark so far. */
final class BenchmarkRun {
    private static final String QUEUED =
            "The benchmark does not wait for its kernels. Its score is the time to queue them, from a queue that"
                    + " is emptied before each iteration, and gpu.time is the time to run them.";

    private final BenchmarkParams params;
    private final List<BenchmarkResult> forks = new ArrayList<>();
    private final Set<Gpu> gpus = new LinkedHashSet<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private Passes.Harvest latest = new Passes.Harvest(List.of(), List.of(), List.of(), List.of());
    private final Findings findings = new Findings();

    BenchmarkRun(BenchmarkParams params) {
        this.params = params;
    }

    /** Comes before its fork is added. */
    void add(Passes.Harvest harvest, ForkReport report) {
        gpus.addAll(harvest.gpus());
        sources.addAll(harvest.sources());
        latest = harvest;
        report.findings().addForAll(harvest.readings());
    }

    void add(BenchmarkResult fork, ForkReport report) {
        sources.addAll(report.sources());
        forks.add(fork);
        gpus.addAll(report.gpus());
        findings.add(report.findings());
    }

    BenchmarkParams params() {
        return params;
    }

    Set<Gpu> gpus() {
        return gpus;
    }

    Findings findings() {
        return findings;
    }

    /** As JMH's result file has it. */
    RunResult result() {
        return new RunResult(params, forks);
    }

    /** The last fork's tables. */
    Map<String, ?> details() {
        return latest.details();
    }

    Set<String> sources() {
        return sources;
    }

    List<String> notes() {
        return Stream.concat(Stream.of(QUEUED).filter(_ -> findings.leavesWorkQueued()), latest.notes().stream())
                .toList();
    }

    /** What the console says after the last fork. */
    List<String> lines() {
        List<String> lines = new ArrayList<>(sources);
        gpus.forEach(gpu -> lines.add("GPU " + gpu.index() + ": " + gpu.name() + ", driver " + gpu.driver()));
        findings.bottleneck().ifPresent(lines::add);
        lines.addAll(notes());
        for (Findings.Omission omission : findings.omissions()) {
            String what = Findings.Omission.name(omission.metrics());
            String when = omission.iterations() < findings.iterations()
                    ? " in " + omission.iterations() + " of " + findings.iterations() + " iterations"
                    : "";
            lines.add("Withheld " + what + when + ": " + omission.reason());
        }
        lines.addAll(latest.lines());
        return lines;
    }
}
