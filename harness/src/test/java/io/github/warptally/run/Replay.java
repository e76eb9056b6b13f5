package io.github.warptally.run;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Forks;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replays ab's own pacing, stopping and judging on recorded forks, for scripts/replay. It reads the series from its
 * input, and takes the number of unchanged suites, that of benchmarks in each, and the machine's drift in percent.
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public final class Replay {
    static final Lengths JMH_DEFAULTS =
            new Lengths(new Lengths.Phase(5, Duration.ofSeconds(10)), new Lengths.Phase(5, Duration.ofSeconds(10)));

    private static final double START_SECONDS = 0.6;
    private static final double RECORDED_ITERATION_SECONDS = 0.1;

    /** One fork from its start. The product never sees the steady time, which only sizes a slowdown. */
    private record Recording(double steadySeconds, double[] seconds) {
        /** A fork that outlasts the recording repeats its second half. */
        double operation(int index, double slowdown) {
            int half = seconds.length / 2;
            return seconds[index < seconds.length ? index : half + (index - half) % (seconds.length - half)]
                    + slowdown * steadySeconds;
        }
    }

    /** A machine whose speed wanders, and forgets where it was within about a minute. */
    private static final class Drift {
        private static final double MEMORY_SECONDS = 60;

        private final SplittableRandom random;
        private final double spread;
        private double log;

        Drift(SplittableRandom random, double spread) {
            this.random = random;
            this.spread = spread;
            log = spread * random.nextGaussian();
        }

        /** The factor on the time of an operation, once that many more seconds have passed. */
        double after(double seconds) {
            double kept = Math.exp(-seconds / MEMORY_SECONDS);
            log = kept * log + spread * Math.sqrt(1 - kept * kept) * random.nextGaussian();
            return Math.exp(log);
        }
    }

    private record Suite(Report report, double[] seconds) {}

    private final List<List<Recording>> corpus;
    private final int benchmarks;
    private final double drift;

    private Replay(List<List<Recording>> corpus, int benchmarks, double drift) {
        this.drift = drift;
        this.corpus = corpus;
        this.benchmarks = benchmarks;
    }

    public static void main(String[] args) {
        int suites = args.length > 0 ? Integer.parseInt(args[0]) : 4000;
        var replay = new Replay(
                read(),
                args.length > 1 ? Integer.parseInt(args[1]) : 20,
                args.length > 2 ? Double.parseDouble(args[2]) / 100 : 0);
        List<double[]> unchanged = replay.suites(suites, 0)
                .map(suite -> {
                    double[] figures = Arrays.copyOf(suite.seconds, replay.benchmarks + 1);
                    figures[replay.benchmarks] = suite.report.outcome() == Report.Outcome.PASSED ? 0 : 100;
                    return figures;
                })
                .toList();
        double[] seconds = unchanged.stream()
                .flatMapToDouble(figures -> Arrays.stream(figures, 0, replay.benchmarks))
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "{\"falseAlarms\": %.2f, \"caught5\": %.1f, \"caught10\": %.1f, \"caught20\": %.1f,"
                        + " \"medianSeconds\": %.1f, \"meanSeconds\": %.1f}%n",
                unchanged.stream()
                                .mapToDouble(figures -> figures[replay.benchmarks])
                                .sum()
                        / suites,
                replay.caught(suites, 0.05),
                replay.caught(suites, 0.1),
                replay.caught(suites, 0.2),
                seconds[seconds.length / 2],
                Arrays.stream(seconds).sum() / seconds.length);
    }

    private static List<List<Recording>> read() {
        Map<String, List<Recording>> forks = new LinkedHashMap<>();
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .map(line -> line.strip().split(",", -1))
                .filter(cells -> cells.length > 3 && cells[1].matches("\\d+"))
                .forEach(cells -> {
                    double steady = Double.parseDouble(cells[2]);
                    double[] seconds = Arrays.stream(cells, 3, cells.length)
                            .filter(cell -> !cell.isEmpty())
                            .mapToDouble(cell -> steady * Math.max(1, Double.parseDouble(cell)) / 1000)
                            .toArray();
                    forks.computeIfAbsent(cells[0], _ -> new ArrayList<>()).add(new Recording(steady, seconds));
                });
        if (forks.isEmpty()) {
            System.err.println("No row has a benchmark, a fork, its steady seconds and then its iterations.");
            System.exit(2);
        }
        return List.copyOf(forks.values());
    }

    /** Every benchmark of a slowed suite is a trial, so a tenth as many suites will do. */
    private double caught(int unchangedSuites, double slowdown) {
        int suites = Math.max(1, unchangedSuites / 10);
        return suites(suites, slowdown)
                        .mapToLong(suite ->
                                suite.report.rows().stream().filter(Row::fails).count())
                        .sum()
                * 100.0
                / suites
                / benchmarks;
    }

    private Stream<Suite> suites(int count, double slowdown) {
        return IntStream.range(0, count).parallel().mapToObj(seed -> suite(seed, slowdown));
    }

    private Suite suite(int seed, double slowdown) {
        var random = new SplittableRandom(seed);
        var machine = new Drift(new SplittableRandom(~seed), drift);
        List<Job> jobs = Stream.of(Ab.BASE, Ab.HEAD)
                .flatMap(side -> IntStream.range(0, benchmarks).mapToObj(i -> Job.of(side, i, "A.b" + i + " avgt")))
                .toList();
        int[] picks = random.ints(benchmarks, 0, corpus.size()).toArray();
        double[] seconds = new double[benchmarks];
        Report report = play(jobs, request -> {
            List<Recording> forks = corpus.get(picks[request.job().number()]);
            Recording drawn = forks.get(random.nextInt(forks.size()));
            return fork(request, drawn, request.job().side().equals(Ab.HEAD) ? slowdown : 0, machine, seconds);
        });
        return new Suite(report, seconds);
    }

    private static Report play(List<Job> jobs, Rounds.Source source) {
        var rules = new Rules(0.01, Map.of());
        var plan = new Plan("", "", "", rules, StoppingRule.USUAL_FEWEST, StoppingRule.USUAL_MOST, jobs);
        Criteria criteria = plan.criteria(rules);
        var rounds = new Rounds(plan.suite(), criteria, _ -> new LengthLimits(JMH_DEFAULTS, true, false, false), false);
        try {
            rounds.play(source, _ -> {}, false);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        return new Assessment(plan.suite(), rounds.evidence(), criteria, new Assessment.Cut("", "", true))
                .comparison(true);
    }

    /** An iteration takes recorded ones until its time is up. Adds the fork's time to its benchmark's. */
    private static Ending fork(
            ForkRequest request, Recording recording, double slowdown, Drift machine, double[] seconds) {
        Lengths lengths = request.lengths();
        List<Double> nanos = new ArrayList<>();
        double shortest = Double.MAX_VALUE;
        int next = 0;
        seconds[request.job().number()] += START_SECONDS;
        for (Lengths.Phase phase : List.of(lengths.warmUp(), lengths.measurement())) {
            for (int i = 0; i < phase.iterations(); i++) {
                double time = 0;
                double operations = 0;
                do {
                    double operation = recording.operation(next++, slowdown);
                    time += Math.max(RECORDED_ITERATION_SECONDS, operation);
                    operations += Math.max(RECORDED_ITERATION_SECONDS, operation) / operation;
                } while (time < phase.each().toNanos() / 1e9 - 1e-9);
                nanos.add(1e9 * time / operations * machine.after(time));
                shortest = Math.min(shortest, time);
                seconds[request.job().number()] += time;
            }
        }
        return finished(request, nanos, Duration.ofNanos(Math.round(1e9 * shortest)), 0, Map.of());
    }

    /** A fork whose iterations, the warm-up's too, took so many nanoseconds an operation. */
    static Ending.Finished finished(
            ForkRequest request, List<Double> nanos, Duration shortest, double jitShare, Map<String, Series> metrics) {
        int warmUps = request.lengths() == null ? 0 : request.lengths().warmUp().iterations();
        Forks measured = Forks.of(List.of(
                nanos.stream().skip(warmUps).mapToDouble(Double::doubleValue).toArray()));
        Key key = request.job().key();
        var score = new Series("ns/op", measured.mean(), measured, true, true, 0);
        return new Ending.Finished(
                new Measurement(key, score, metrics, Map.of(), null, List.of(), List.of(), KernelDetails.NOTHING, null),
                new Trace(shortest, jitShare, nanos));
    }
}
