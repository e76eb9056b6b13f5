package io.github.warptally.result;

import static io.github.warptally.fixture.Bench.around;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results as they look after a diff, a build tool, a paste or an interruption. */
class AwkwardFilesTest {
    private static final String HEADER = "Benchmark  Mode  Cnt   Score   Error  Units\n";
    private static final String GET = "Cache.get  avgt   15  10.100 ± 0.100  ns/op\n";

    private static Run sample(String name) {
        return Run.read(List.of(Path.of("src/test/resources/io/github/warptally/result", name)));
    }

    private static Run text(String text) {
        return Run.read(List.of(Scratch.file(text)));
    }

    private static Map<String, Double> scores(Run run) {
        return run.measurements().stream()
                .collect(Collectors.toMap(
                        one -> (one.key().method() + " " + one.key().paramsText()).strip(),
                        one -> one.score().score()));
    }

    private static Measurement only(Run run) {
        assertThat(run.measurements()).hasSize(1);
        return run.measurements().getFirst();
    }

    @ParameterizedTest
    @CsvSource({"base.csv, 100", "same.json, 100", "worse.json, 400"})
    void aSummedCounterIsPerIterationInEveryForm(String file, double perIteration) {
        Series counter =
                only(sample("summed-counter-mixed-forms/" + file)).metrics().get("bytesOut");
        assertThat(counter.typical()).isEqualTo(perIteration);
        assertThat(counter.score()).isEqualTo(9 * perIteration);
    }

    @Test
    void rowsThatADiffHasMarkedAreRead() {
        assertThat(scores(sample("diff-marked-rows/head.txt")))
                .isEqualTo(Map.of("get", 10.2, "put", 95.4, "remove", 12.5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// Cache.put  avgt   15  20.200 ± 0.200  ns/op",
                "Cache.put  avgt   15  20.200 ± 0.200  ns/op  <- the sample that got 2x slower",
                "Cache.put\tavgt\t15\t20.200\t±\t0.200\tns/op",
                "[info] Cache.put  avgt   15  20.200 ± 0.200  ns/op",
                "\n| Benchmark | Mode | Score | Units |\n|:--|--:|--|--|\n| `Cache.put` | avgt | **20.2** | ns/op |",
                "||Benchmark||Mode||Threads||Score||Units||\n|Cache.put|avgt|1|20.2 ± 0.2|ns/op|"
            })
    void aRowIsReadHoweverItWasPasted(String row) {
        assertThat(scores(text(HEADER + GET + row + "\nThat is all.\n"))).isEqualTo(Map.of("get", 10.1, "put", 20.2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "after: Cache.put  avgt   15  20.200 ± 0.200  ns/op",
                "→Cache.put  avgt   15  20.200 ± 0.200  ns/op",
                "Cache.put  avg    15  20.200 ± 0.200  ns/op",
                "Cache.put  avgt   15  20.200 ±\n0.200  ns/op",
                "           avgt   15  20.200 ± 0.200  ns/op",
                "| Cache.put | avgt | 15 | 20.200 | ns/op |",
                "\"Cache.put\",\"avgt\",1,15,20.2,0.2,\"ns/op\""
            })
    void aLineThatOnlyLooksLikeAResultIsRefused(String line) {
        assertThatThrownBy(() -> text(HEADER + GET + line + "\n" + GET.replace("get", "has")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 3");
    }

    @Test
    void aCsvRowAboveItsHeaderOrAMetricWithTwoScoresIsRefused() {
        String header = "Benchmark,Mode,Threads,Score,Unit\n";
        assertThatThrownBy(() -> text("A.a,avgt,1,2,ns/op\n" + header + "A.b,avgt,1,2,ns/op\n"))
                .hasMessageContainingAll("line 1", "above the header");
        assertThatThrownBy(() -> text(header + "A.b,avgt,1,2,ns/op\nA.b:x,avgt,1,2,B\nA.b:x,avgt,1,3,B\n"))
                .hasMessageContainingAll("line 4", "twice");
    }

    @Test
    void spacesInParametersSurviveALogAndItsTable() throws IOException {
        List<Key> keys = sample("spaces-in-params/same-run.json").measurements().stream()
                .map(Measurement::key)
                .toList();
        Run log = sample("spaces-in-params/run.log");
        String text = Files.readString(log.measurements().getFirst().origin().file());

        assertThat(log.measurements()).map(Measurement::key).hasSize(3).isEqualTo(keys);
        assertThat(log.measurements()).allMatch(one -> one.score().forks().count() == 2);
        assertThat(text(text.substring(text.indexOf("Benchmark  (line)"))).measurements())
                .map(one -> one.key().params())
                .isEqualTo(keys.stream().map(Key::params).toList());
    }

    @Test
    void paddingThatIsNotJmhsOwnIsNoPartOfAValue() {
        assertThat(only(text("Benchmark  (size)  Mode  Score     Units\nA.b        10      avgt  1234.500  ns/op\n"))
                        .key()
                        .params())
                .isEqualTo(Map.of("size", "10"));
    }

    @Test
    void kotlinsTargetsAndDifferentJdksAreSeparateBenchmarks() throws IOException {
        assertThat(scores(sample("kotlinx-targets-folder/base")))
                .isEqualTo(Map.of(
                        "total runtime=js", 2.002e6, "total runtime=jvm", 1.001e8, "total runtime=linuxX64", 2.002e7));

        Run jdks = Run.read(List.of(Scratch.folder(
                Form.JSON.text(new Bench("a", around(100, 2)).jvm("17.0.1")),
                Form.LOG.text(new Bench("a", around(101, 2)).jvm("17.0.2")),
                Form.JSON.text(new Bench("a", around(102, 2)).jvm("1.8.0_402"), new Bench("b", around(5, 1))))));
        assertThat(scores(jdks)).containsOnlyKeys("a runtime=JDK 17", "a runtime=JDK 8", "b");
        assertThat(jdks.measurements().getFirst().score().forks().count()).isEqualTo(4);
    }

    @Test
    void filesThatNameNoRuntimeAndDisagreeAreMergedWithANote() throws IOException {
        Run run = Run.read(List.of(Scratch.folder(
                Form.CSV.text(new Bench("a", around(100, 2))), Form.CSV.text(new Bench("a", around(900, 2))))));
        assertThat(run.notes()).singleElement().asString().contains("0.txt", "1.txt", "different runtimes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"base", "head"})
    void gradlesProgressBarCostsNoFork(String side) {
        Measurement clean = only(sample("gradle-progress-residue/" + side + "-clean.log"));
        Measurement read = only(sample("gradle-progress-residue/" + side + ".log"));
        assertThat(read.score().forks().means())
                .hasSize(3)
                .isEqualTo(clean.score().forks().means());
    }

    @Test
    void whateverIsLeftOfAProgressBarCostsNoFork() {
        String bar = "<===========--> 85% EXECUTING [1m 15s]";
        String log = Form.LOG.text(new Bench("A.b", around(25, 3)).param("n", "1"));
        String drawn = log.lines()
                .map(line -> line + bar.substring(Math.min(line.length(), bar.length())))
                .collect(Collectors.joining("\n"));
        assertThat(only(text(drawn)).key()).isEqualTo(only(text(log)).key());
        assertThat(only(text(drawn)).score().forks().iterations()).isEqualTo(15);
    }

    @Test
    void antsLogAndAMarkdownTableAreRead() {
        Series score = only(sample("ant-prefix/run.log")).score();
        assertThat(score.score()).isEqualTo(20.06);
        assertThat(score.forks().count()).isEqualTo(3);
        assertThat(scores(sample("markdown-table/table.md"))).isEqualTo(Map.of("get", 10.1, "put", 20.2));
    }

    @Test
    void aLogsTableIsReadWithoutItsHeader() {
        Run run =
                text(Form.LOG.text(new Bench("a", around(25, 3))).replaceFirst("\nBenchmark .*", "\n# Run complete."));
        assertThat(run.interruptions()).isEmpty();
        assertThat(only(run).score().forks().count()).isEqualTo(3);
    }

    @Test
    void aSideFileThatTheFirstReleaseWroteIsReadWhole() {
        Run run = sample("format-1.csv");
        Measurement read = only(run);

        assertThat(run.notes()).isEmpty();
        assertThat(read.limit()).isEqualTo("kernel-bound: the GPU is busy 89 % of the time");
        assertThat(read.facts().get(Fact.DRIVER)).containsExactly("999.1");
        assertThat(read.withheld()).anyMatch(text -> text.startsWith("Withheld gpu.energy: The energy counter"));
        KernelDetails.Kernel kernel = read.details().kernels().getFirst();
        assertThat(kernel.nanos()).isEqualTo(6400);
        assertThat(kernel.traits()).containsEntry("grid", "64x1x1").containsEntry("localBytes", "48");
        assertThat(read.details().hotLines())
                .map(KernelDetails.HotLine::place)
                .containsExactly("stand_in.cu:2", "stand_in.cu:3");
    }

    @Test
    void anInterruptedLogGivesWhatFinished() {
        Run run = sample("interrupted-run/run.log");
        assertThat(scores(run)).isEqualTo(Map.of("get", 20.06));
        assertThat(only(run).score().forks().count()).isEqualTo(3);
        assertThat(run.interruptions()).singleElement().asString().contains("run.log", "during demo.Cache.put");
        assertThat(sample("ant-prefix/run.log").interruptions()).isEmpty();
    }

    @Test
    void theEmptyFileOfAnInterruptedRunCostsItsFolderNoOtherResult() throws IOException {
        Run run = Run.read(List.of(Scratch.folder("", HEADER + GET)));
        assertThat(scores(run)).containsOnlyKeys("get");
        assertThat(run.interruptions()).singleElement().asString().contains("0.txt: The file is empty");
    }

    @Test
    void aModeThatDisagreesWithItsUnitIsNamedAsTheCause() {
        assertThatThrownBy(() -> sample("mode-unit-mismatch/result.json"))
                .hasMessageContainingAll("line 2", "avgt is a time per operation", "'ops/s'")
                .hasMessageNotContaining("cut short");
    }

    private static String record(String mode, int threads, Object score, String metrics) {
        String metric = "{\"score\": %s, \"scoreUnit\": \"" + (mode.equals("thrpt") ? "ops/us" : "ns/op")
                + "\", \"rawData\": [[%<s]]}";
        return "[{\"benchmark\": \"p.A.g\", \"mode\": \"%s\", \"threads\": %d, \"primaryMetric\": %s, \"secondaryMetrics\": {%s}}]"
                .formatted(
                        mode,
                        threads,
                        metric.formatted(score),
                        metrics.replaceAll("(\\w+)=([\\d.]+)", "\"$1\": " + metric.formatted("$2")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            thrpt | 4 | 1010 | read=1000, write=10                              | read write
            thrpt | 4 | 1004 | hits=999, misses=10                              | ''
            avgt  | 4 | 10   | hits=9.9, misses=990                             | ''
            thrpt | 2 | 30   | offer=20, offersFailed=13.1, offersMade=7, poll=10 | offer poll
            avgt  | 4 | 17.5 | read=10, write=40, misses=333                    | read write
            thrpt | 1 | 30   | hits=20, misses=10                               | ''
            thrpt | 4 | 30   | bytes=3000, lines=90                             | ''
            """)
    void aGroupsMethodsAreToldFromAuxiliaryCounters(
            String mode, int threads, double score, String metrics, String methods) {
        List<Measurement> members =
                only(text(record(mode, threads, score, metrics))).members();
        assertThat(members.stream().map(member -> member.key().benchmark().replace("p.A.g:", "")))
                .containsExactly(methods.isEmpty() ? new String[0] : methods.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"NaN\"", "\"+INF\"", "1e999"})
    void oneFilesScoreThatIsNoNumberIsNotHiddenByTheOthers(String score) throws IOException {
        Path folder = Scratch.folder(record("avgt", 1, 5, ""), record("avgt", 1, score, ""), record("avgt", 1, 6, ""));
        assertThat(only(Run.read(List.of(folder))).score().score()).isNaN();
    }

    @Test
    void tenThousandRecordsOfOneBenchmarkAreItsForks() {
        String one = record("avgt", 1, "#", "").replace("[[#]]", "[[#, #.5]]");
        Series score = only(text(IntStream.rangeClosed(0, 10_000)
                        .mapToObj(i -> one.replace("#", "" + (1 + i % 10_000)))
                        .collect(Collectors.joining())))
                .score();
        assertThat(score.forks().count()).isEqualTo(10_000);
        assertThat(score.score()).isCloseTo(5000.5, within(1e-6));
    }
}
