package io.github.warptally.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Doubt;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.compare.Verdict;
import io.github.warptally.result.Series;
import io.github.warptally.run.ForkRequest.Step;
import io.github.warptally.run.Lengths.Phase;
import io.github.warptally.stats.Forks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays the rounds on benchmarks whose cost is a function of the seconds since their fork began. */
class PacingTest {
    private static final Rules RULES = new Rules(0.01, Map.of());

    private final List<ForkRequest> requests = new ArrayList<>();
    private LengthLimits limits = new LengthLimits(Replay.JMH_DEFAULTS, true, false, false);
    private ToDoubleBiFunction<Job, Double> cost = (_, _) -> 100;
    private ToDoubleFunction<Double> jitAfterWarmUp = _ -> 0;
    private Function<ForkRequest, Map<String, Series>> metrics = _ -> Map.of();
    private Predicate<ForkRequest> timeIsOver = _ -> false;
    private Duration operation = Duration.ZERO;
    private boolean countsGpu;
    private boolean failFast;
    private final List<String> progress = new ArrayList<>();

    private static boolean head(Job job) {
        return job.side().equals(Ab.HEAD);
    }

    private static Series constant(String unit, double value) {
        return new Series(unit, value, Forks.of(List.of(new double[] {value, value})), true, true, 0);
    }

    private static Map<String, Series> gpu(double busy, double clock) {
        return Map.of(
                "gpu.busy", constant("%", busy), "gpu.clock", constant("MHz", clock), "gpu.warps", constant("#/op", 8));
    }

    private Ending fork(ForkRequest request) {
        if (timeIsOver.test(request)) {
            return new Ending.OutOfTime();
        }
        requests.add(request);
        Lengths lengths = lengths(request);
        List<Double> nanos = new ArrayList<>();
        double seconds = 0;
        for (Phase phase : List.of(lengths.warmUp(), lengths.measurement())) {
            for (int i = 0; i < phase.iterations(); i++) {
                seconds += phase.total(operation).toNanos() / 1e9 / phase.iterations();
                nanos.add(cost.applyAsDouble(request.job(), seconds) * (1 + request.number() % 3 / 2000.0));
            }
        }
        return Replay.finished(
                request, nanos, operation, jitAfterWarmUp.applyAsDouble(warmUp(request)), metrics.apply(request));
    }

    private Lengths lengths(ForkRequest request) {
        return request.lengths() == null ? limits.annotated() : request.lengths();
    }

    private double warmUp(ForkRequest request) {
        return lengths(request).warmUp().total().toMillis() / 1e3;
    }

    private double seconds() {
        return requests.stream()
                .map(this::lengths)
                .flatMap(lengths -> Stream.of(lengths.warmUp(), lengths.measurement()))
                .mapToDouble(phase -> phase.total(operation).toMillis() / 1e3)
                .sum();
    }

    private Assessment play(List<BaselineGroup> suite, boolean ranks) throws Exception {
        var criteria = new Criteria(RULES, new StoppingRule(3, 20), BaselineGroup.pairs(suite), ranks);
        var rounds = new Rounds(suite, criteria, _ -> limits, countsGpu);
        var clock = new Progress(progress::add, null);
        clock.follow(rounds);
        rounds.play(
                request -> {
                    clock.starting(request);
                    return fork(request);
                },
                _ -> {},
                failFast);
        return new Assessment(suite, rounds.evidence(), criteria, new Assessment.Cut("Cut", "Go on.", true));
    }

    private Report compare(String... methods) throws Exception {
        List<Job> jobs = Stream.of(Ab.BASE, Ab.HEAD)
                .flatMap(side -> Stream.of(methods).map(method -> Job.of(side, 1, "A." + method + " avgt")))
                .toList();
        return play(BaselineGroup.pairing(jobs), false).comparison(true);
    }

    @Test
    void aSteadyBenchmarkIsClearedInShortForksAndTheReportSaysSo() throws Exception {
        Report report = compare("a");

        assertThat(report.outcome()).isEqualTo(Report.Outcome.PASSED);
        assertThat(requests).extracting(this::warmUp).containsExactly(0.0, 2.0, 2.0, 1.0, 1.0, 1.0, 1.0);
        assertThat(report.provenance().forkLengths()).isEqualTo("1 s of warm-up and 2.2 s measured");
        assertThat(report.notes()).singleElement().asString().contains("may not be the steady ones");
    }

    @Test
    void aSlowerBuildFailsOnlyAfterWarmForks() throws Exception {
        cost = (job, _) -> head(job) ? 140 : 100;

        Report report = compare("a");

        assertThat(report.outcome()).isEqualTo(Report.Outcome.FAILED);
        assertThat(requests.subList(7, requests.size()))
                .hasSize(2)
                .allMatch(request -> request.step() == Step.CONFIRM && warmUp(request) == 20);
        assertThat(report.rows().getFirst().warnings()).anyMatch(text -> text.contains("20 s confirm the regression"));
    }

    @ParameterizedTest
    @CsvSource({"8, 20", "19.5, 40"})
    void aBuildThatOnlyWarmsUpMoreSlowlyPasses(double coldSeconds, double warmUp) throws Exception {
        cost = (job, seconds) -> head(job) && seconds < coldSeconds + (warmUp > 20 ? 2 : 0) ? 150 : 100;

        Report report = compare("a");

        assertThat(report.outcome()).isEqualTo(Report.Outcome.PASSED);
        assertThat(warmUp(requests.getLast())).isEqualTo(warmUp);
        Row row = report.rows().getFirst();
        assertThat(row.verdict()).isEqualTo(Verdict.SAME);
        assertThat(report.notes()).anyMatch(text -> text.contains("A.a: Short forks showed +50 %"));
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aSlowdownOfOptimisedCodeIsFoundByTheTrendOrByTheJit(boolean trend) throws Exception {
        cost = (job, seconds) -> seconds < 5 ? (trend ? 4000 / seconds : 1000) : head(job) ? 120 : 100;
        jitAfterWarmUp = seconds -> !trend && seconds < 5 ? 0.9 : 0;

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.FAILED);
    }

    @Test
    void annotatedLengthsAreTheLimitAndAReachedWarmUpNeedsNoConfirming() throws Exception {
        var warmUp = new Phase(1, Duration.ofSeconds(1));
        limits = new LengthLimits(new Lengths(warmUp, new Phase(3, Duration.ofSeconds(1))), true, false, false);
        cost = (job, _) -> head(job) ? 140 : 100;

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.FAILED);
        assertThat(requests.subList(1, requests.size()))
                .hasSize(6)
                .allMatch(request -> request.lengths().warmUp().equals(warmUp));
    }

    @ParameterizedTest
    @CsvSource({"false, false, false", "true, true, true", "true, true, false", "true, false, true"})
    void singleShotsAndGivenLengthsAreKept(boolean timed, boolean warmUp, boolean measurement) throws Exception {
        limits = new LengthLimits(Replay.JMH_DEFAULTS, timed, warmUp, measurement);

        compare("a");

        assertThat(requests).hasSize(6).map(this::lengths).allSatisfy(lengths -> {
            assertThat(lengths.warmUp().equals(Replay.JMH_DEFAULTS.warmUp())).isEqualTo(warmUp || !timed);
            assertThat(lengths.measurement().equals(Replay.JMH_DEFAULTS.measurement()))
                    .isEqualTo(measurement || !timed);
        });
    }

    @Test
    void aSlowOperationGetsFewIterations() throws Exception {
        operation = Duration.ofSeconds(3);

        compare("a");

        assertThat(seconds()).isEqualTo(3 * (2 + 6 * 4));
    }

    @ParameterizedTest
    @CsvSource({"97, 6, 2.5", "13, 6, 2.5", "1, 7, 22"})
    void aWorkingGpuNeedsSixVeryShortForks(double busy, int forks, double mostSeconds) throws Exception {
        countsGpu = true;
        metrics = _ -> gpu(busy, 1980);

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.PASSED);
        assertThat(requests).hasSize(forks);
        assertThat(seconds()).isBetween(0.9 * mostSeconds, mostSeconds);
    }

    @Test
    void twoPercentAreFoundOnABusyGpu() throws Exception {
        countsGpu = true;
        metrics = _ -> gpu(97, 1980);
        cost = (job, _) -> head(job) ? 101.8 : 100;

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.FAILED);
    }

    @ParameterizedTest
    @CsvSource({"2, 8, false", "99, 10, true"})
    void aPairThatDiffersInThrottlingRunsAgainAtMostTwice(int lastThrottled, int forks, boolean named)
            throws Exception {
        countsGpu = true;
        metrics =
                fork -> gpu(97, head(fork.job()) && fork.number() >= 2 && fork.number() <= lastThrottled ? 1700 : 1980);

        Row row = compare("a").rows().getFirst();

        assertThat(requests).hasSize(forks);
        assertThat(row.head().score().forks().count()).isEqualTo(3);
        assertThat(row.warnings().stream().anyMatch(text -> text.contains("1700 and 1980 MHz")))
                .isEqualTo(named);
    }

    @Test
    void everyBenchmarkIsJudgedBeforeOneIsConfirmedAndWithoutThatItIsUndecided() throws Exception {
        cost = (job, seconds) -> job.key().method().equals("slow") ? (head(job) ? 140 : 100) : 100 + 900 / seconds;
        timeIsOver = request -> request.step() == Step.CONFIRM;

        Report report = compare("slow", "late");

        assertThat(report.outcome()).isEqualTo(Report.Outcome.UNDECIDED);
        assertThat(report.rows()).extracting(row -> row.ruling().doubt()).containsExactly(Doubt.UNCONFIRMED, null);
    }

    @Test
    void aSmallSlowdownIsFoundOnAMachineWhoseSpeedWanders() throws Exception {
        cost = (job, _) -> (head(job) ? 105 : 100)
                * (1 + 0.15 * Math.sin(requests.getLast().number()));

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.FAILED);
        assertThat(seconds()).isLessThan(100);
    }

    @ParameterizedTest
    @CsvSource({"false, 2, 1", "true, 1, 0"})
    void aFailureIsSaidAtOnceAndCanEndTheRun(boolean fast, int failures, int said) throws Exception {
        failFast = fast;
        cost = (job, _) -> head(job) ? 140 : 100;

        Report report = compare("a", "b");

        assertThat(report.outcome()).isEqualTo(Report.Outcome.FAILED);
        assertThat(report.rows()).hasSize(2).filteredOn(Row::fails).hasSize(failures);
        assertThat(report.rows()).filteredOn(Row::undecided).hasSize(2 - failures);
        assertThat(progress)
                .filteredOn(line -> line.contains("A.a avgt fails the gate"))
                .hasSize(said);
    }

    @Test
    void failingFastStillJudgesEveryBenchmarkOnce() throws Exception {
        failFast = true;
        limits = new LengthLimits(Replay.JMH_DEFAULTS, true, true, true);
        cost = (job, _) -> head(job) ? 140 : 100;

        assertThat(compare("a", "b", "c").rows()).hasSize(3).allMatch(Row::fails);
    }

    @Test
    void aSlowStartDoesNotEndARunThatFailsFast() throws Exception {
        failFast = true;
        cost = (job, seconds) -> head(job) && (seconds < 8 || job.key().method().equals("b")) ? 150 : 100;

        assertThat(compare("a", "b").rows())
                .filteredOn(Row::fails)
                .extracting(row -> row.key().method())
                .containsExactly("b");
    }

    @Test
    void theTimeLeftAllowsForLongConfirmingForks() throws Exception {
        cost = (job, _) -> head(job) ? 140 : 100;
        var criteria = new Criteria(RULES, new StoppingRule(3, 20), 1, false);
        List<Job> jobs = List.of(Job.of(Ab.BASE, 1, "A.a avgt"), Job.of(Ab.HEAD, 1, "A.a avgt"));
        var rounds = new Rounds(BaselineGroup.pairing(jobs), criteria, _ -> limits, false);
        List<Duration> ahead = new ArrayList<>();

        rounds.play(this::fork, _ -> ahead.add(rounds.iterationsAhead()), false);

        assertThat(ahead).endsWith(Duration.ofMillis(2 * 22_200), Duration.ZERO);
    }

    @Test
    void aRunThatEndsAfterTwoForksNeverPasses() throws Exception {
        cost = (job, _) -> head(job) ? 150 : 100;
        timeIsOver = request -> request.number() > 3;

        assertThat(compare("a").outcome()).isEqualTo(Report.Outcome.UNDECIDED);
    }

    @Test
    void theBestOf64VariantsCostsLittleMoreThanOneRound() throws Exception {
        countsGpu = true;
        metrics = _ -> gpu(97, 1980);
        List<Job> jobs = IntStream.range(0, 64)
                .mapToObj(i -> Job.of(Ab.VARIANTS, i, "A.a avgt m " + i / 8 + " n " + i % 8))
                .toList();
        cost = (job, _) -> 100 + 3 * Math.abs(job.number() - 42);
        var axis = new Axis("m,n", null);

        Report report =
                play(BaselineGroup.of(axis.groups(jobs, Job::key)), true).ranking(axis);

        assertThat(requests).hasSizeBetween(65, 72);
        assertThat(report.rows()).hasSize(64);
        assertThat(report.rows())
                .filteredOn(row -> row.standing().rank() == 1)
                .singleElement()
                .extracting(row -> row.key().paramsText())
                .isEqualTo("m=5, n=2");
    }
}
