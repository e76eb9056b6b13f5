package io.github.warptally.run;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.compare.Verdict;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Corpus;
import io.github.warptally.stats.Forks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replays {@code ab} on real noise, with forks that are redrawn from a {@link Corpus}. It takes the corpus and, if not
 * 20, 1 and 5000, the number of benchmarks in a suite, of shards and of suites. It prints the figures of
 * docs/statistics.md and docs/shards.md.
 */
public final class Replay {
    private static final Rules RULES = new Rules(0.01, Map.of());

    private final Random random = new Random(1);
    private final List<List<double[]>> corpus;
    private final int benchmarks;
    private final int shards;
    private long forksRun;

    private Replay(List<List<double[]>> corpus, int benchmarks, int shards) {
        this.corpus = corpus;
        this.benchmarks = benchmarks;
        this.shards = shards;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        int benchmarks = args.length > 1 ? Integer.parseInt(args[1]) : 20;
        int shards = args.length > 2 ? Integer.parseInt(args[2]) : 1;
        int suites = args.length > 3 ? Integer.parseInt(args[3]) : 5000;
        var replay = new Replay(Corpus.read(Path.of(args[0])), benchmarks, shards);
        for (double slowdown : new double[] {1, 1.05, 1.1, 1.2}) {
            replay.forksRun = 0;
            long failedSuites = 0;
            long failures = 0;
            for (int i = 0; i < suites; i++) {
                long regressions = replay.suite(slowdown).count(Verdict.REGRESSION);
                failedSuites += Long.signum(regressions);
                failures += regressions;
            }
            System.out.printf(
                    Locale.ROOT,
                    "times %.2f: %.1f %% of suites and %.1f %% of benchmarks fail, after %.2f forks a side%n",
                    slowdown,
                    100.0 * failedSuites / suites,
                    100.0 * failures / suites / benchmarks,
                    replay.forksRun / 2.0 / suites / benchmarks);
        }
    }

    /** Each shard draws its forks, and the verdict is from those alone, as in a merge. */
    private Report suite(double slowdown) throws IOException, InterruptedException {
        List<Job> jobs = Stream.of(Ab.BASE, Ab.HEAD)
                .flatMap(side -> IntStream.range(0, benchmarks).mapToObj(i -> Job.of(side, i, "A.b" + i + " avgt")))
                .toList();
        var plan = new Plan("", "", "", RULES, StoppingRule.USUAL_FEWEST, StoppingRule.USUAL_MOST, jobs);
        int[] picks = random.ints(benchmarks, 0, corpus.size()).toArray();
        var ran = new IdentityHashMap<Job, List<Ending>>();
        for (int index = 1; index <= shards; index++) {
            plan.rounds(new Shard(index, shards), RULES).play((job, _) -> {
                List<double[]> forks = corpus.get(picks[job.number()]);
                Forks drawn = Forks.of(List.of(forks.get(random.nextInt(forks.size()))))
                        .times(job.side().equals(Ab.BASE) ? 1 : slowdown);
                var ending = new Ending.Finished(Bench.measurement(job.key(), drawn));
                ran.computeIfAbsent(job, _ -> new ArrayList<>()).add(ending);
                forksRun++;
                return ending;
            });
        }
        Rounds merged = plan.rounds(Shard.WHOLE, RULES);
        merged.play((job, fork) -> ran.get(job).get(fork - 1));
        return Comparison.of(merged.compared(), RULES, merged.problems());
    }
}
