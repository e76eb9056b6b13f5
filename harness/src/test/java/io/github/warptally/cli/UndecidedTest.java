package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.report.Format;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class UndecidedTest {
    private static final Rules USUAL = new Rules(0.01, Map.of());

    private static Path input(String name) {
        return Path.of("src/test/resources/io/github/warptally/cli", name);
    }

    private static Call compareInputs(String folder, Object... options) {
        return Call.compare(input(folder + "/base.json"), input(folder + "/head.json"), options);
    }

    private static double[][] levels(double... levels) {
        return DoubleStream.of(levels).mapToObj(level -> exactly(level, 1)[0]).toArray(double[][]::new);
    }

    private static Measurement read(Bench bench) {
        return Run.read(List.of(Form.JSON.file(bench))).measurements().getFirst();
    }

    private static String written(Format format, Report report) throws IOException {
        var out = new StringWriter();
        format.write(report, out, false);
        return out.toString();
    }

    @Test
    void aBenchmarkThatHeadsFileLacksMayHaveCrashed() throws IOException {
        Call call = compareInputs("crash-in-head-json");

        call.assertUndecided("B.b is in base, but not in head", "read head's log");
        assertThat(call.out()).containsPattern("Why\nundecided +B\\.b ");
        JsonNode row =
                compareInputs("crash-in-head-json", "--format=json").rows().getFirst();
        assertThat(List.of(
                        row.get("verdict").asString(),
                        row.get("status").asString(),
                        row.get("doubt").asString()))
                .containsExactly("removed", "undecided", "missing");
    }

    @Test
    void aScoreThatIsNoNumberIsNamedAndMoreForksAreNotAdvised() {
        Call call = compareInputs("nan");

        call.assertUndecided("A.x is without a finite score");
        assertThat(call.out()).contains("the score is not a number").doesNotContain("-f 5", "would settle");
        Call.compare(input("nan/head.json"), input("nan/base.json")).assertUndecided("finite score");
        Call.compare(Form.JSON.file(new Bench("p.A.ok", around(100, 5))), input("nan/head.json"))
                .assertUndecided("finite score");
    }

    @Test
    void eachMemberOfAGroupIsJudged() throws IOException {
        Call call = compareInputs("group", "--format=json");

        JsonNode row = call.rows().getFirst();
        assertThat(call.status()).isEqualTo(1);
        assertThat(row.get("summary").asString()).contains("member write 10x time (regression)");
        assertThat(row.at("/metrics/write/verdict").asString()).isEqualTo("regression");
        assertThat(row.at("/metrics/read/verdict").asString()).isNotEqualTo("regression");
        assertThat(Call.compare(input("group/head.json"), input("group/base.json"))
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"JSON, 1, 190", "JSON, 1, 100", "CSV, 5, 190", "TEXT, 5, 101"})
    void withoutStatisticsNothingPassesUnlessThatIsAllowed(Form form, int forks, double nanos) {
        Path base = Form.JSON.file(new Bench("a", around(100, 5)));
        Path head = form.file(new Bench("a", around(nanos, forks)));

        Call.compare(base, head).assertUndecided("without statistics", "-f 5 -rf json");
        Call lenient = Call.compare(base, head, "--allow-undecided");
        assertThat(lenient.out()).startsWith("Passed: no regression in 1 benchmark; 1 undecided\n");
        assertThat(lenient.status()).isZero();
    }

    @Test
    void allowingUndecidedRowsExcusesNoCrashThatALogShows() {
        var bench = new Bench("a", around(100, 3));
        Path log = Scratch.file("# Benchmark: org.example.Bench.b\n# Fork: 1 of 1\n<failure>\n" + Form.LOG.text(bench));

        Call.compare(Form.JSON.file(bench), log, "--allow-undecided").assertUndecided("Bench.b crashed in head");
    }

    @Test
    void twentyOfAThousandThatAreHalfAsSlowAgainDoNotPassAtThreeForks() {
        var random = new Random(1);
        Function<Double, List<Measurement>> side = slowdown -> IntStream.range(0, 1000)
                .mapToObj(i -> Bench.measurement("m" + i, Bench.noisy(random, i < 20 ? 100 * slowdown : 100, 3, 0.02)))
                .toList();

        Report report = Comparison.of(
                new Run(side.apply(1.0), List.of(), List.of()), new Run(side.apply(1.5), List.of(), List.of()), USUAL);

        assertThat(report.outcome()).isIn(Report.Outcome.UNDECIDED, Report.Outcome.FAILED);
        assertThat(report.rows().stream().filter(row -> row.fails() || row.undecided()))
                .hasSize(20)
                .containsExactlyElementsOf(report.rows().subList(0, 20));
    }

    @Test
    void whatLooksFarSlowerIsUndecidedAndGetsNoAbsurdInterval() throws IOException {
        var base = new Bench("a", levels(80, 120));
        var head = new Bench("a", levels(130, 170));

        Call.compare(base, head).assertUndecided("at least 25 % worse", "more forks");
        JsonNode row = Call.compare(base, head, "--format=json").rows().getFirst();
        assertThat(row.get("verdict").asString()).isEqualTo("inconclusive");
        assertThat(row.get("low").isNull() && row.get("high").isNull()).isTrue();
        assertThat(Call.compare(base, head, "--threshold=60%").status()).isZero();
        assertThat(Call.compare(base, base).out()).containsPattern("^Passed.*up to \\d\\.\\dx could have been missed");
    }

    @Test
    void aGatedCounterThatLooksFarWorseIsUndecidedToo() {
        Function<double[][], Bench> missing = forks -> new Bench("a", around(100, 3)).counter("misses", "#/op", forks);

        Call.compare(missing.apply(levels(8, 10, 12)), missing.apply(levels(12, 15, 18)), "--gate=misses=1%")
                .assertUndecided("25 % worse");
        assertThat(Call.compare(missing.apply(levels(0, 0, 2)), missing.apply(levels(0, 3, 0)), "--gate=misses=1%")
                        .status())
                .isZero();
    }

    @Test
    void aPassSaysHowLargeASlowdownItCouldHaveMissed() throws IOException {
        var base = new Bench("a", levels(94, 100, 106));
        var head = new Bench("a", levels(97, 103, 109));

        double high = Call.compare(base, head, "--format=json")
                .rows()
                .getFirst()
                .get("high")
                .asDouble();

        assertThat(high).isGreaterThan(1.1);
        assertThat(Call.compare(base, head).out())
                .startsWith("Passed: no regression in 1 benchmark; a slowdown of up to " + Math.round(100 * (high - 1))
                        + " % could have been missed\n");
    }

    @Test
    void theHeadlineSaysWhatWasNotComparedAndThoseRowsAreNotFolded() throws IOException {
        Measurement same = read(new Bench("same", around(100, 3)));
        Report report = Comparison.of(
                List.of(
                        Row.of(same, same, USUAL, USUAL.judge(1, 1)),
                        Row.removed(read(new Bench("a", exactly(100, 1)))),
                        Row.added(read(new Bench("a", exactly(600, 1)).threads(4)))),
                USUAL,
                List.of());

        String comment = written(Format.MARKDOWN, report);

        assertThat(comment)
                .startsWith("### ✅ Passed: no regression in 1 benchmark; 1 removed and 1 added, not compared\n");
        assertThat(comment.substring(0, comment.indexOf("<details>")))
                .contains("100.", "600.", "its parameters, mode or threads changed");
    }

    @Test
    void identicalBuildsNeverFail() throws IOException {
        Rules rules = new Rules(0.01, Map.of("gpu.warps", 0.0)).forIdenticalBuilds();
        Function<Double, Measurement> side =
                level -> read(new Bench("a", around(level, 3)).counter("gpu.warps", "#/op", exactly(level, 3)));

        Report report = Comparison.of(
                List.of(Row.of(side.apply(100.0), side.apply(300.0), rules, rules.judge(1, 1))), rules, List.of());

        assertThat(written(Format.TEXT, report))
                .startsWith("Passed: base and head are identical\n1 same")
                .contains("noise");
        assertThat(Comparison.of(List.of(), rules, List.of()).outcome()).isEqualTo(Report.Outcome.PASSED);
    }

    @Test
    void aForkOfBaseThatWentWrongHidesNoLargeSlowdown() {
        Function<Double, Row> row = level -> Row.of(
                read(new Bench("a", levels(100, 4500, 101))),
                read(new Bench("a", levels(level, level + 1, level + 2))),
                USUAL,
                USUAL.judge(1, 1));
        Function<Double, Report> report = level -> Comparison.of(List.of(row.apply(level)), USUAL, List.of());

        assertThat(report.apply(150.0).outcome()).isEqualTo(Report.Outcome.UNDECIDED);
        assertThat(new StoppingRule(3, 20).settled(row.apply(150.0), 3)).isFalse();
        assertThat(report.apply(100.0).outcome()).isEqualTo(Report.Outcome.PASSED);
        assertThat(report.apply(100.0).largestMissedSlowdown().orElseThrow()).isGreaterThan(2);
    }

    @Test
    void aRunCanTakeBackARowThatItDidNotFinish() {
        Function<Double, Row> row = level -> Row.of(
                read(new Bench("a", around(100, 3))), read(new Bench("a", around(level, 3))), USUAL, USUAL.judge(1, 1));
        Function<Row, Report.Outcome> outcome =
                one -> Comparison.of(List.of(one), USUAL, List.of()).outcome();

        assertThat(outcome.apply(row.apply(110.0))).isEqualTo(Report.Outcome.FAILED);
        assertThat(outcome.apply(row.apply(110.0).unconfirmed(USUAL))).isEqualTo(Report.Outcome.UNDECIDED);
        assertThat(outcome.apply(row.apply(100.1))).isEqualTo(Report.Outcome.PASSED);
        assertThat(outcome.apply(row.apply(100.1).outOfTime(USUAL))).isEqualTo(Report.Outcome.UNDECIDED);
    }

    @Test
    void thePercentageIsThatOfTheColumnsWhateverDecided() throws IOException {
        var base = new Bench("a", new double[][] {{3.5, 3.5, 3.5}, {3.5, 3.5, 3.5}});
        var head = new Bench("a", new double[][] {{24.5, 24.5, 24.5}, {24.5, 24.5, 53.3}});
        Function<Bench, Path> suite =
                one -> Form.JSON.file(Stream.concat(Stream.of(one), steady()).toArray(Bench[]::new));

        Call call = Call.compare(suite.apply(base), suite.apply(head));

        assertThat(call.out()).containsPattern("3\\.500 ns/op +29\\.30 ns/op +8\\.4x +[56]\\.\\dx to 8\\.4x\\*\n");
        JsonNode single = Call.compare(new Bench("a", around(3.5, 1)), new Bench("a", around(24.5, 1)), "--format=json")
                .rows()
                .getFirst();
        assertThat(single.get("verdict").asString()).isEqualTo("regression");
        assertThat(single.get("low").isNull() && single.get("high").isNull()).isTrue();
    }

    private static Stream<Bench> steady() {
        return IntStream.range(0, 9).mapToObj(i -> new Bench("steady" + i, around(10 + i, 3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "markdown", "json", "csv", "junit", "html"})
    void namesStayTextInTheLogOfACiServer(String format) {
        Path file = input("workflow-command/r.json");
        for (Call call : List.of(
                Call.of("report", file, "--format", format),
                Call.compare(
                        file,
                        Form.JSON.file(new Bench("p.A.m", around(1, 1)).param("v", "##[error]pwn")),
                        "--format",
                        format))) {
            assertThat(call.out()).contains("pwn");
            assertThat(call.out() + call.err())
                    .doesNotContainPattern("(?m)^[\\s\"]*::(error|warning)")
                    .doesNotContain("##[", "\u001b");
        }
    }

    /** What is allocated stands for the work, and does not depend on how busy the machine is. */
    @Test
    void oneBenchmarkInManyRecordsTakesWorkInProportion() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Function<Integer, Long> allocated = records -> {
            var random = new Random(records);
            Path file = Scratch.file(IntStream.range(0, records)
                    .mapToObj(_ -> """
                            {"benchmark": "p.A.m", "mode": "avgt", "threads": 1, "primaryMetric":
                            {"score": %1$s, "scoreUnit": "ns/op", "rawData": [[%1$s, %2$s]]}}""".formatted(100 + random.nextDouble(), 100 + random.nextDouble()))
                    .collect(Collectors.joining(",", "[", "]")));
            long before = threads.getCurrentThreadAllocatedBytes();
            Run run = Run.read(List.of(file));
            assertThat(Format.summary(Comparison.of(run, run, USUAL), 0)).contains("Forks: " + records + " a side");
            return threads.getCurrentThreadAllocatedBytes() - before;
        };
        var _ = allocated.apply(10);

        assertThat(allocated.apply(10_000)).isLessThan(15 * allocated.apply(1_000));
    }
}
