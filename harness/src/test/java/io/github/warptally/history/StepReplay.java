package io.github.warptally.history;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Corpus;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.stats.Forks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds steps in histories that are drawn from a {@link Corpus}, and prints the figures of docs/history.md. It takes
 * the corpus, 0 or 1 for its even or its odd benchmarks, and how many series to draw for each figure.
 */
public final class StepReplay {
    /** What the machine does to all benchmarks of a run. */
    private enum Machine {
        STEADY,
        /** Each run has its own speed. */
        NOISY,
        /** The same, but neighbours are alike. */
        WANDERING,
        /** One run in twenty takes half as long again. */
        OUTLYING
    }

    private record Case(int benchmarks, int runs, int forks, Machine machine) {}

    private static final double MACHINE_SPREAD = 0.03;
    private static final double CORRELATION = 0.7;
    /** A mark this far from the true run has found the step. */
    private static final int NEAR = 2;

    private static final List<Case> CASES = List.of(
            new Case(20, 10, 1, Machine.STEADY),
            new Case(20, 10, 5, Machine.STEADY),
            new Case(20, 50, 1, Machine.STEADY),
            new Case(20, 50, 5, Machine.STEADY),
            new Case(20, 50, 5, Machine.NOISY),
            new Case(20, 50, 5, Machine.WANDERING),
            new Case(20, 50, 5, Machine.OUTLYING),
            new Case(300, 50, 1, Machine.STEADY),
            new Case(300, 50, 5, Machine.STEADY),
            new Case(20, 500, 1, Machine.STEADY));

    private final Random random = new Random(1);
    private final List<List<double[]>> corpus;

    private StepReplay(List<List<double[]>> corpus) {
        this.corpus = corpus;
    }

    public static void main(String[] args) throws IOException {
        List<List<double[]>> all = Corpus.read(Path.of(args[0]));
        var replay = new StepReplay(IntStream.iterate(Integer.parseInt(args[1]), i -> i < all.size(), i -> i + 2)
                .mapToObj(all::get)
                .toList());
        System.out.println("benchmarks, runs, forks, machine: % of unchanged suites with a step;"
                + " % found of +5, +10, +20 %; % of those at the very run; stray marks in 100 stepped series");
        for (Case one : CASES) {
            replay.measure(one, Integer.parseInt(args[2]) / one.benchmarks);
        }
    }

    private void measure(Case one, int suites) {
        long falsely = IntStream.range(0, suites)
                .filter(_ -> draw(one, 0, 1).stream().anyMatch(timeline -> timeline.stepCount() > 0))
                .count();
        var line = new StringBuilder(String.format(
                Locale.ROOT,
                "%3d %3d %d %-9s: %4.1f;",
                one.benchmarks,
                one.runs,
                one.forks,
                one.machine,
                100.0 * falsely / suites));
        // Every benchmark of a stepped suite counts, so fewer suites do.
        int stepped = Math.max(1, suites / 10);
        long allFound = 0;
        long exactly = 0;
        long stray = 0;
        for (double factor : new double[] {1.05, 1.1, 1.2}) {
            long found = 0;
            for (int i = 0; i < stepped; i++) {
                int at = random.nextInt(3, one.runs - 2);
                for (Timeline timeline : draw(one, at, factor)) {
                    List<Step> steps = timeline.score().steps();
                    boolean hit = steps.stream()
                            .anyMatch(step -> Math.abs(step.run() - at) <= NEAR && step.after() > step.before());
                    found += hit ? 1 : 0;
                    stray += steps.size() - (hit ? 1 : 0);
                    exactly += steps.stream().filter(step -> step.run() == at).count();
                }
            }
            allFound += found;
            line.append(String.format(Locale.ROOT, " %4.1f", 100.0 * found / stepped / one.benchmarks));
        }
        System.out.printf(
                Locale.ROOT,
                "%s; %4.1f; %.1f%n",
                line,
                100.0 * exactly / allFound,
                100.0 * stray / 3 / stepped / one.benchmarks);
    }

    /** A history whose runs from {@code at} on take {@code factor} times as long. */
    private List<Timeline> draw(Case one, int at, double factor) {
        List<List<double[]>> benchmarks = new ArrayList<>();
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < one.benchmarks; i++) {
            benchmarks.add(new ArrayList<>(corpus.get(random.nextInt(corpus.size()))));
            Collections.shuffle(benchmarks.getLast(), random);
            keys.add(new Key("A.b" + i, new TreeMap<>(), "avgt", 1));
        }
        var suite = new Suite(one.runs);
        double wander = random.nextGaussian();
        for (int run = one.runs - 1; run >= 0; run--) {
            wander = CORRELATION * wander + Math.sqrt(1 - CORRELATION * CORRELATION) * random.nextGaussian();
            double scoreUnit = (run >= at ? factor : 1)
                    * switch (one.machine) {
                        case STEADY -> 1;
                        case NOISY -> Math.exp(MACHINE_SPREAD * random.nextGaussian());
                        case WANDERING -> Math.exp(MACHINE_SPREAD * wander);
                        case OUTLYING -> random.nextInt(20) == 0 ? 1.5 : 1;
                    };
            List<Measurement> results = new ArrayList<>();
            for (int i = 0; i < one.benchmarks; i++) {
                List<double[]> all = benchmarks.get(i);
                // Where there are enough forks, each is used once.
                List<double[]> forks = one.runs * one.forks <= all.size()
                        ? all.subList(run * one.forks, (run + 1) * one.forks)
                        : random.ints(one.forks, 0, all.size())
                                .mapToObj(all::get)
                                .toList();
                results.add(Bench.measurement(keys.get(i), Forks.of(forks).times(scoreUnit)));
            }
            suite.add(run, results);
        }
        return suite.timelines(0.01);
    }
}
