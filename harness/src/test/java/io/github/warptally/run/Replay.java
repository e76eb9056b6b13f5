package io.github.warptally.run;

import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.compare.Verdict;
import io.github.warptally.result.Inside;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Forks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Replays {@code ab} on real noise: suites of 20 benchmarks whose forks are redrawn from a CSV with the columns
 * benchmark, fork, iteration and value. It prints the figures of docs/statistics.md.
 */
public final class Replay {
    private static final int SUITE = 20;
    private static final int SUITES = 5000;
    private static final Rules RULES = new Rules(0.01, Map.of());
    private static final StoppingRule RULE = new StoppingRule(StoppingRule.USUAL_FEWEST, StoppingRule.USUAL_MOST);

    private final Random random = new Random(1);
    private final List<List<double[]>> corpus = new ArrayList<>();
    private long forksRun;

    private Replay(Path csv) throws IOException {
        Map<String, Map<String, List<Double>>> values = new TreeMap<>();
        Files.readAllLines(csv).stream()
                .skip(1)
                .map(line -> line.split(","))
                .forEach(cells -> values.computeIfAbsent(cells[0], _ -> new TreeMap<>())
                        .computeIfAbsent(cells[1], _ -> new ArrayList<>())
                        .add(Double.parseDouble(cells[3])));
        values.values()
                .forEach(forks -> corpus.add(forks.values().stream()
                        .map(fork ->
                                fork.stream().mapToDouble(Double::doubleValue).toArray())
                        .toList()));
    }

    public static void main(String[] args) throws IOException {
        var replay = new Replay(Path.of(args[0]));
        for (double slowdown : new double[] {1, 1.05, 1.1, 1.2}) {
            replay.forksRun = 0;
            long[] failures = IntStream.range(0, SUITES)
                    .mapToLong(_ -> IntStream.range(0, SUITE)
                            .filter(_ -> replay.fails(slowdown))
                            .count())
                    .toArray();
            System.out.printf(
                    Locale.ROOT,
                    "times %.2f: %.1f %% of suites and %.1f %% of benchmarks fail, after %.2f forks a side%n",
                    slowdown,
                    100.0 * LongStream.of(failures).filter(count -> count > 0).count() / SUITES,
                    100.0 * LongStream.of(failures).sum() / SUITES / SUITE,
                    replay.forksRun / 2.0 / SUITES / SUITE);
        }
    }

    private boolean fails(double slowdown) {
        List<double[]> forks = corpus.get(random.nextInt(corpus.size()));
        Job base = Job.of(new Build(Ab.BASE, null, null), 1, "A.b avgt");
        var contest = new Contest(List.of(base, Job.of(new Build(Ab.HEAD, null, null), 1, "A.b avgt")), 0);
        for (int fork = 1; !contest.order(fork).isEmpty(); fork++) {
            for (Contest.Arm arm : contest.order(fork)) {
                Forks drawn = Forks.of(List.of(forks.get(random.nextInt(forks.size()))))
                        .times(arm.job.equals(base) ? 1 : slowdown);
                arm.add(new Measurement(
                        base.key(),
                        new Series("ns/op", drawn.mean(), drawn, true, true, 0),
                        Map.of(),
                        Map.of(),
                        null,
                        List.of(),
                        List.of(),
                        Inside.NOTHING,
                        null));
                forksRun++;
            }
            contest.look(fork, RULES, RULES.judge(SUITE, RULE.next(fork).share()), RULE);
        }
        return contest.compared().getFirst().verdict() == Verdict.REGRESSION;
    }
}
