package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Outcome;
import java.util.List;

/** What cpu-counters gets right and what it costs, with one source. */
final class Processor {
    private Processor() {}

    static void measure(int rounds, String options) {
        String profiler = "cpu-counters:" + options;
        Figures.printHeader("Threads", "cpu.page.faults", "perfnorm's page-faults");
        for (int threads : List.of(1, 2)) {
            String arguments = "Host.faults$ -wi 2 -w 500ms -i 3 -r 500ms -t " + threads;
            Outcome peer = Figures.JMH.run(arguments + " -prof perfnorm:events=page-faults");
            Figures.printRow(
                    threads,
                    "%.3f"
                            .formatted(Figures.JMH
                                    .run(arguments + " -prof " + profiler)
                                    .row()
                                    .mean("cpu.page.faults")),
                    peer.status() == 0 ? "%.3f".formatted(peer.row().mean("page-faults")) : "not run");
        }
        System.out.println();
        Shift.measure(rounds, profiler, "Host.multiply -wi 3 -w 200ms -i 1 -r 400ms");
        Cost.header();
        Cost.measure("busy", "Host.busy -r 10ms", profiler, 200);
    }
}
