package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Recorders;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The wall time that counting adds to a fork, and what the recorder holds meanwhile. */
final class Forks {
    /** Enough to time a bare fork, however many are counted. */
    private static final int MOST_BARE = 30;

    private record Series(List<Double> seconds, List<Double> megabytes, double cores) {}

    private Forks() {}

    static void measure(int forks, String profiler, String arguments) throws IOException {
        Series bare = run(Math.min(forks, MOST_BARE), arguments);
        Series counted = run(forks, arguments + " -prof " + profiler);
        double[] before = Figures.interval(bare.seconds);
        double[] after = Figures.interval(counted.seconds);
        Figures.printHeader("What", "Measured");
        Figures.printRow("A bare fork", "%.3f s (%.3f to %.3f)".formatted(before[0], before[1], before[2]));
        Figures.printRow("A counted fork", "%.3f s (%.3f to %.3f)".formatted(after[0], after[1], after[2]));
        Figures.printRow(
                "The recorder's memory after 1 %, a quarter, a half, three quarters and all of the forks",
                Stream.of(0.01, 0.25, 0.5, 0.75, 1.0)
                        .map(part -> "%.0f".formatted(counted.megabytes.get((int) (part * (forks - 1)))))
                        .collect(Collectors.joining(", ", "", " MB")));
        Figures.printRow("Its processor time", "%.2f cores".formatted(counted.cores));
    }

    /** From one of JMH's announcements of a fork to the next. The first fork also starts the sampler, and is left out. */
    private static Series run(int forks, String arguments) throws IOException {
        Process jmh = Figures.JMH
                .process(
                        "org.openjdk.jmh.Main",
                        List.of(("-wi 0 -i 1 -r 10ms -f " + (forks + 2) + " " + arguments).split(" ")))
                .redirectErrorStream(true)
                .start();
        List<Long> starts = new ArrayList<>();
        List<Double> megabytes = new ArrayList<>();
        List<Duration> busy = new ArrayList<>();
        Optional<ProcessHandle> recorder = Optional.empty();
        int counted = 0;
        for (String line : (Iterable<String>) jmh.inputReader().lines()::iterator) {
            counted += line.contains("pu.time:") ? 1 : 0;
            if (line.startsWith("# Fork: ")) {
                starts.add(System.nanoTime());
                recorder = starts.size() == 1 ? Recorders.of(jmh) : recorder;
                recorder.ifPresent(process -> {
                    megabytes.add(Footprint.residentMegabytes(process.pid()));
                    busy.add(process.info().totalCpuDuration().orElseThrow());
                    if (starts.size() % 50 == 0) {
                        System.err.printf("Fork %d: %.1f MB%n", starts.size(), megabytes.getLast());
                    }
                });
            }
        }
        System.err.println(counted + " of " + starts.size() + " forks had counts.");
        return new Series(
                IntStream.range(2, starts.size())
                        .mapToObj(i -> (starts.get(i) - starts.get(i - 1)) / 1e9)
                        .toList(),
                megabytes.stream().skip(2).toList(),
                busy.isEmpty()
                        ? 0
                        : (double) busy.getLast().minus(busy.get(1)).toNanos()
                                / (double) (starts.getLast() - starts.get(1)));
    }
}
