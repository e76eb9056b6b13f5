package io.github.warptally.recorder.journal;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.diagnosis.Diagnosis;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.metric.Gpu;
import io.github.warptally.sidefile.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one profiler found in the measured forks of one benchmark so far. */
final class BenchmarkRun {
    private static final String QUEUED =
            "The benchmark does not wait for its kernels. Its score is the time to queue them, and gpu.time is the time to run them.";

    private final Findings findings = new Findings();
    private final List<double[]> scores = new ArrayList<>();
    private final List<double[]> clocks = new ArrayList<>();
    private ExternalCounters.Provenance provenance = ExternalCounters.Provenance.NONE;
    private List<String> forkNotes = List.of();
    private UntimedResults latest = UntimedResults.NONE;

    void add(ForkRecord fork) {
        findings.add(fork.findings());
        scores.add(fork.scores().iterations);
        clocks.add(fork.clocks());
        latest = fork.further();
        forkNotes = fork.provenance().notes();
        provenance = provenance
                .and(fork.provenance())
                .and(new ExternalCounters.Provenance(latest.gpus(), latest.sources(), List.of(), null));
    }

    List<double[]> scores() {
        return scores;
    }

    List<double[]> clocks() {
        return clocks;
    }

    List<Gpu> gpus() {
        return provenance.gpus();
    }

    Findings findings() {
        return findings;
    }

    Optional<Diagnosis> diagnosis(List<Tables.HotLine> hotLines) {
        return findings.diagnosis(latest.counts())
                .map(diagnosis -> diagnosis.placed(fault -> FaultLines.of(fault, hotLines)));
    }

    /** The last fork's. */
    Tables tables() {
        return latest.tables();
    }

    List<String> sources() {
        return provenance.sources();
    }

    List<String> notes() {
        return Stream.of(
                        findings.leavesWorkQueued() ? List.of(QUEUED) : List.<String>of(),
                        findings.undiagnosed().stream().toList(),
                        forkNotes,
                        latest.notes())
                .flatMap(List::stream)
                .toList();
    }

    /** What the console says after the last fork. */
    List<String> lines(List<Tables.HotLine> hotLines) {
        List<String> lines = new ArrayList<>(sources());
        gpus().forEach(gpu -> lines.add("GPU " + gpu.index() + ": " + gpu.name() + ", driver " + gpu.driver()));
        diagnosis(hotLines).ifPresent(diagnosis -> lines.addAll(diagnosis.lines()));
        lines.addAll(notes());
        for (Findings.Omission omission : findings.omissions()) {
            String what = Findings.Omission.name(omission.metrics());
            String when = omission.iterations() < findings.iterations()
                    ? " in " + omission.iterations() + " of " + findings.iterations() + " iterations"
                    : "";
            lines.add("Withheld " + what + when + ": " + omission.reason().sentence());
        }
        lines.addAll(latest.lines());
        return lines;
    }
}
