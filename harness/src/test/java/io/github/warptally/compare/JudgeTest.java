package io.github.warptally.compare;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.result.Key;
import io.github.warptally.result.Run;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Forks;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;

class JudgeTest {
    private static final Rules USUAL = new Rules(0.01, Map.of());

    private static Run run(Form form, List<Bench> benches) {
        return Run.read(List.of(Scratch.file(form.text(Locale.ROOT, benches))));
    }

    private static Judgement judge(Form form, Bench base, Bench head) {
        return Comparison.of(run(form, List.of(base)), run(form, List.of(head)), USUAL)
                .rows()
                .getFirst()
                .change()
                .time();
    }

    private static Judgement judge(double[][] base, double[][] head) {
        return judge(Form.JSON, new Bench("a", base), new Bench("a", head));
    }

    /** Forks at these levels, whose iterations do not scatter. */
    private static double[][] levels(double... levels) {
        return DoubleStream.of(levels).mapToObj(level -> exactly(level, 1)[0]).toArray(double[][]::new);
    }

    @Test
    void theIntervalIsStudentsOnTheForksLogarithms() {
        double[] spread = {Math.exp(-0.02), 1, Math.exp(0.02)};
        Judgement judgement = judge(
                levels(spread),
                levels(DoubleStream.of(spread).map(level -> 1.5 * level).toArray()));

        // The tables give 3.298 for a tail of 0.015 and four degrees. The unseen spread adds 0.01² / 4.
        double reach = 3.298 * Math.sqrt((0.0004 + 0.000025) * 2 / 3);
        assertThat(judgement.verdict()).isEqualTo(Verdict.REGRESSION);
        assertThat(judgement.ratio()).isCloseTo(1.5, within(1e-9));
        assertThat(judgement.interval().low()).isCloseTo(1.5 * Math.exp(-reach), within(1e-4));
    }

    @Test
    void noisyIterationsAreSeenThroughAndTheIntervalShownIsTheOneThatDecided() {
        double[][] base = {{100, 100, 190}, {100, 101, 100}, {100, 160, 150}, {101, 100, 100}, {100, 100, 130}};
        double[][] head = {{110, 110, 210}, {110, 111, 110}, {110, 180, 160}, {111, 110, 110}, {110, 110, 140}};

        Judgement judgement = judge(base, head);

        assertThat(judgement.verdict()).isEqualTo(Verdict.REGRESSION);
        assertThat(judgement.basis()).isEqualTo(Judgement.Basis.BEST);
        assertThat(judgement.interval().low()).isBetween(1.01, 1.10);
    }

    @Test
    void aSlowdownOfOneIterationInFiveIsCaught() {
        double[][] head = around(100, 5);
        Stream.of(head).forEach(fork -> fork[2] *= 1.5);
        assertThat(judge(around(100.01, 5), head).verdict()).isEqualTo(Verdict.REGRESSION);
    }

    @Test
    void aBenchmarkWhoseMeanImprovedNeverFails() {
        double[][] base = around(100, 5);
        Stream.of(base).forEach(fork -> fork[2] *= 1.6);
        assertThat(judge(base, around(110, 5)).verdict()).isNotEqualTo(Verdict.REGRESSION);
    }

    @Test
    void theForksThatItAsksForDoSettleIt() {
        Judgement few = judge(levels(94, 100, 106), levels(100, 106, 112));
        assertThat(few.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(few.forksNeeded()).isBetween(4, 30);

        double[] many = IntStream.range(0, few.forksNeeded())
                .mapToDouble(i -> 94 + 6 * (i % 3))
                .toArray();
        assertThat(judge(
                                levels(many),
                                levels(DoubleStream.of(many)
                                        .map(level -> level + 6)
                                        .toArray()))
                        .verdict())
                .isEqualTo(Verdict.REGRESSION);
    }

    @ParameterizedTest
    @CsvSource({"JSON, 1", "CSV, 5", "TEXT, 5"})
    void withoutForksOnlyTwiceAsSlowFails(Form form, int forks) {
        var base = new Bench("a", exactly(100, forks));
        assertThat(judge(form, base, new Bench("a", exactly(190, forks))).unjudged())
                .isTrue();
        assertThat(judge(form, base, new Bench("a", exactly(100, forks))).unjudged())
                .isTrue();
        assertThat(judge(form, base, new Bench("a", exactly(200, forks))).verdict())
                .isEqualTo(Verdict.REGRESSION);
        assertThat(judge(form, base, new Bench("a", exactly(45, forks))).verdict())
                .isEqualTo(Verdict.IMPROVEMENT);
    }

    @Test
    void whatFailsWithOneForkFailsWithTwoNoisyOnes() {
        assertThat(judge(levels(100, 190), levels(400, 790)).verdict()).isEqualTo(Verdict.REGRESSION);
    }

    @ParameterizedTest
    @CsvSource({"TEXT, 1.49, 1.51", "LOG, 1.49, 1.51", "TEXT, 0.31, 0.32", "LOG, 0.31, 0.32"})
    void aStepOfTheLastPrintedDigitIsNoRegression(Form form, double base, double head) {
        assertThat(judge(
                                form,
                                new Bench("a", exactly(base, 5)).in(Mode.AverageTime, TimeUnit.MICROSECONDS),
                                new Bench("a", exactly(head, 5)).in(Mode.AverageTime, TimeUnit.MICROSECONDS))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    private static List<Bench> suite(long seed, boolean slowed, TimeUnit unit) {
        var shape = new Random(seed);
        var noise = new Random(seed + (slowed ? 1 : 2));
        return IntStream.range(0, 6)
                .mapToObj(i -> {
                    double change = Math.exp(shape.nextGaussian(0, 0.3) * shape.nextInt(2));
                    return new Bench(
                                    "m" + i,
                                    Bench.noisy(noise, slowed ? 1e5 * change : 1e5, 1 + noise.nextInt(5), 0.02))
                            .in(shape.nextBoolean() ? Mode.Throughput : Mode.AverageTime, unit);
                })
                .toList();
    }

    private static Map<Key, Judgement> judgements(List<Bench> base, List<Bench> head) {
        return Comparison.of(run(Form.JSON, base), run(Form.JSON, head), USUAL).rows().stream()
                .collect(Collectors.toMap(Row::key, row -> row.change().time()));
    }

    @Property(tries = 60, seed = "1")
    void swappingTheSidesMirrorsTheVerdict(@ForAll long seed) {
        List<Bench> base = suite(seed, false, TimeUnit.MILLISECONDS);
        List<Bench> head = suite(seed, true, TimeUnit.MILLISECONDS);
        Map<Key, Judgement> backward = judgements(head, base);
        Map<Verdict, Verdict> mirror =
                Map.of(Verdict.REGRESSION, Verdict.IMPROVEMENT, Verdict.IMPROVEMENT, Verdict.REGRESSION);

        judgements(base, head).forEach((key, forward) -> {
            assertThat(backward.get(key).verdict())
                    .isEqualTo(mirror.getOrDefault(forward.verdict(), forward.verdict()));
            assertThat(backward.get(key).ratio() * forward.ratio()).isCloseTo(1, within(1e-9));
            if (forward.interval() != null) {
                assertThat(backward.get(key).interval().high()
                                * forward.interval().low())
                        .isCloseTo(1, within(1e-9));
                assertThat(forward.ratio())
                        .isBetween(forward.interval().low(), forward.interval().high());
            }
            if (forward.verdict() == Verdict.REGRESSION && forward.hasStatistics()) {
                assertThat(forward.interval().low()).isGreaterThan(1.01);
            }
        });
    }

    @Property(tries = 60, seed = "2")
    void unitsAndOrderChangeNothing(@ForAll long seed, @ForAll TimeUnit unit) {
        List<Bench> base = suite(seed, false, TimeUnit.MILLISECONDS);
        Map<Key, Judgement> other = judgements(base, suite(seed, true, unit).reversed());

        judgements(base, suite(seed, true, TimeUnit.MILLISECONDS)).forEach((key, judgement) -> {
            assertThat(other.get(key).verdict()).isEqualTo(judgement.verdict());
            assertThat(other.get(key).ratio()).isCloseTo(judgement.ratio(), withinPercentage(1e-7));
        });
    }

    private static Series series(double... levels) {
        Forks forks = Forks.of(List.of(levels(levels)));
        return new Series("ns/op", forks.mean(), forks, true, true, 0);
    }

    @Test
    void pairsTakeOutWhatTheMachineDidToBoth() {
        Series base = series(100, 120, 90, 130, 110);
        Series head = series(108, 129.6, 97.2, 140.4, 118.8);
        Judge judge = USUAL.judge(1, 1);

        Judgement paired = judge.inPairs().counter("misses", base, head);

        assertThat(judge.counter("misses", base, head).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(paired.verdict()).isEqualTo(Verdict.REGRESSION);
        // The pairs agree, so only the added spread of 1 % is left. 4.088 is Student's t for 0.75 % and 4 degrees.
        assertThat(Math.log(paired.interval().high() / 1.08))
                .isCloseTo(4.088 * 0.01 * Math.sqrt(2.0 / 4 / 5), within(1e-5));
    }

    @Test
    void pairsNeverWidenAnIntervalAndNeedAsManyForksOnEachSide() {
        Series base = series(100, 102, 98, 101);
        Judge judge = USUAL.judge(1, 1);

        for (Series head : List.of(series(120, 118, 122, 119), series(120, 122.4, 117.6))) {
            assertThat(judge.inPairs().counter("misses", base, head)).isEqualTo(judge.counter("misses", base, head));
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "5, 0", "3, 0.1", "8, 0.1"})
    void unchangedPairsKeepToTheirLevelWithAndWithoutDrift(int forks, double drift) {
        var random = new Random(forks);
        Judge judge = new Judge(0, 1, 1).inPairs();

        long failed = IntStream.range(0, 4000)
                .filter(_ -> {
                    double[] machine = DoubleStream.generate(() -> random.nextGaussian(5, drift))
                            .limit(forks)
                            .toArray();
                    Supplier<Series> side = () -> series(DoubleStream.of(machine)
                            .map(log -> Math.exp(random.nextGaussian(log, 0.03)))
                            .toArray());
                    return judge.counter("misses", side.get(), side.get()).verdict() == Verdict.REGRESSION;
                })
                .count();

        // The levels of the means and of the best iterations add up to 7 %.
        assertThat(failed).isBetween(40L, 280L);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5})
    void unchangedSuitesWithSlowOutliersSeldomFail(int forks) {
        var random = new Random(forks);
        Supplier<Series> side = () -> {
            Forks drawn =
                    Forks.of(Stream.generate(() -> Bench.noisy(random, random.nextInt(10) == 0 ? 120 : 100, 1, 0.03)[0])
                            .limit(forks)
                            .toList());
            return new Series("ns/op", drawn.mean(), drawn, true, true, 0);
        };
        Judge judge = USUAL.judge(20, 1);

        long failed = IntStream.range(0, 1000)
                .filter(_ -> IntStream.range(0, 20)
                        .anyMatch(_ ->
                                judge.counter("misses", side.get(), side.get()).verdict() == Verdict.REGRESSION))
                .count();

        assertThat(failed).isLessThanOrEqualTo(30);
    }
}
