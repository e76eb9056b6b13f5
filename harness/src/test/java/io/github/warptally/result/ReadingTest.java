package io.github.warptally.result;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Mode;

class ReadingTest {
    private static List<Measurement> read(Path file) {
        return Run.read(List.of(file)).measurements();
    }

    private static Measurement one(String text) {
        List<Measurement> all = read(Scratch.file(text));
        assertThat(all).hasSize(1);
        return all.getFirst();
    }

    private static void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> read(Scratch.file(text)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words)
                .hasMessageContaining("result.txt");
    }

    @Property(tries = 120, seed = "2")
    void aFileThatIsCutShortIsRefusedOrGivesNoWrongScore(@ForAll long seed, @ForAll Form form) {
        var random = new Random(seed);
        String whole = form.text(Locale.ROOT, FormsAgreeTest.suite(random));
        List<Double> scores = read(Scratch.file(whole)).stream()
                .map(one -> one.score().score())
                .toList();
        try {
            assertThat(read(Scratch.file(whole.substring(0, random.nextInt(whole.length() - 4)))))
                    .allMatch(one -> scores.contains(one.score().score()));
            assertThat(form).isNotEqualTo(Form.JSON);
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("result.txt");
        }
    }

    @Property(tries = 120, seed = "3")
    void damageGivesAResultOrAMessageAndNeverACrash(@ForAll long seed, @ForAll Form form) {
        var random = new Random(seed);
        var text = new StringBuilder(form.text(Locale.ROOT, FormsAgreeTest.suite(random)));
        for (int i = 0; i < 4; i++) {
            text.setCharAt(random.nextInt(text.length()), "[]{},;:\"\n -0e≈".charAt(random.nextInt(14)));
        }
        try {
            assertThat(read(Scratch.file(text.toString())))
                    .allMatch(one -> !(one.score().score() < 0));
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("result.txt");
        }
    }

    @ParameterizedTest
    @EnumSource
    void windowsLineEndsMarksAndEncodingsChangeNothing(Form form) {
        String clean = form.text(new Bench("a", around(250, 2)).counter("·gc.alloc.rate.norm", "B/op", exactly(24, 2)));
        String windows = clean.replace("\r", "").replace("\n", "\r\n");
        for (byte[] bytes : List.of(
                ("\uFEFF" + windows).getBytes(StandardCharsets.UTF_8),
                ("\uFEFF" + windows).getBytes(StandardCharsets.UTF_16LE),
                windows.getBytes(Charset.forName("windows-1252")),
                windows.getBytes(StandardCharsets.US_ASCII))) {
            Measurement read = read(Scratch.file(bytes)).getFirst();
            assertThat(read.score().score()).isEqualTo(one(clean).score().score());
            assertThat(read.score().raw()).isEqualTo(one(clean).score().raw());
            assertThat(read.metrics()).containsOnlyKeys("gc.alloc.rate.norm");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[info] ",
                "2027-01-02T11:13:43.1234567Z ",
                "\u001b[0m[\u001b[0minfo\u001b[0m] ",
                "[11:13:43] [INFO] "
            })
    void aLogKeepsItsForksBehindABuildToolsPrefixAndTheBenchmarksOwnOutput(String prefix) {
        String log =
                Form.LOG.text(new Bench("a", around(250, 3))).replace("Iteration   2: ", "Iteration   2: set-up ran\n");

        Series score = one(log.lines().map(line -> prefix + line).collect(Collectors.joining("\n")))
                .score();

        assertThat(score.forks().count()).isEqualTo(3);
        assertThat(score.forks().iterations()).isEqualTo(15);
    }

    @Test
    void aLogsWarmUpForksAreNotMeasurements() {
        String log = Form.LOG
                .text(new Bench("a", around(250, 2)))
                .replace("# Fork: 1 of", "# Warmup Fork: 1 of 1\nIteration   1: 999.000 ns/op\n# Fork: 1 of");
        assertThat(one(log).score().forks().iterations()).isEqualTo(10);
    }

    @Test
    void aLogNamesTheBenchmarkThatFailed() {
        String failed = "# Benchmark: org.example.Bench.b\n# Fork: 1 of 1\nIteration   1: <failure>\n\n";
        Run run = Run.read(List.of(Scratch.file(failed + Form.LOG.text(new Bench("a", around(250, 2))))));
        assertThat(run.crashed()).containsExactly("org.example.Bench.b");
        assertThat(run.measurements()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Benchmark Mode Cnt Score Error Units         | A.b avgt 5 6.780 ± 0.1 ns/op   | 6.78
            Benchmark Mode Cnt Score Error Units         | A.b avgt 5 6.780 Â± 0.1 ns/op  | 6.78
            Benchmark Mode Cnt Score Error Units         | A.b avgt 5 6,780 +/- 0,1 ns/op | 6.78
            Benchmark Mode Cnt Score Error Units         | A.b avgt 2 6.780 ns/op         | 6.78
            Benchmark Mode Cnt Score Error Units         | A.b ss 6.780 ms/op             | 6.78
            Benchmark Mode Cnt Score Error Units         | A.b avgt 5 ≈ 10⁻⁴ s/op         | 0.0001
            Benchmark Mode Samples Score Score error Units | o.A.b avgt 5 6.780 0.123 ns/op | 6.78
            Benchmark Mode Samples Mean Mean error Units | o.A.b ss 1 6.780 NaN ms        | 6.78
            Benchmark Mode Thr Cnt Sec Mean Mean error Units | o.A.b thrpt 1 5 1 6.780 0.123 ops/msec | 6.78
            Some words                                   | A.b thrpt 5 6.780 ± 0.1 ops/min | 6.78
            """)
    void readsTablesOfEveryAge(String header, String row, double score) {
        assertThat(one(header + "\n" + row + "\n").score().score()).isEqualTo(score);
    }

    @Test
    void aGroupsMethodsAndPercentilesHaveTodaysNames() {
        assertThat(one("""
                Benchmark        Mode  Cnt  Score   Error  Units
                A.g            sample    5  6.000 ± 0.100  ns/op
                A.g:g·p0.50    sample       5.000          ns/op
                A.g:get        sample    5  4.000 ± 0.100  ns/op
                A.g:get·p0.50  sample       3.000          ns/op
                A.g:·stack     sample         NaN            ---
                """).metrics()).containsOnlyKeys("p0.50", "get", "get:p0.50", "stack");
    }

    @Test
    void readsOldCsvWithUnquotedDecimalCommas() {
        assertThat(one("""
                "Benchmark","Mode","Threads","Samples","Mean","Mean Error (99.9%)","Unit","Param: n"
                "a.B.c","avgt",1,5,44,738953,1,577352,"ms/op",10
                """).score().score()).isEqualTo(44.738953);
    }

    @Test
    void spacesAroundAnUnquotedValueAreNotPartOfIt() {
        assertThat(one("Benchmark;Mode;Threads;Score;Unit;Param: a;Param: b \nA.b;avgt;1;2,5;ns/op;\" x\";100 \n")
                        .key()
                        .params())
                .isEqualTo(Map.of("a", " x", "b", "100"));
    }

    @Test
    void iterationsThatALogGivesOnlyAsPowersOfTenAreNoRawData() {
        assertThat(one(Form.LOG.text(new Bench("a", around(250, 2)).in(Mode.AverageTime, TimeUnit.SECONDS)))
                        .score()
                        .raw())
                .isFalse();
    }

    @Test
    void aScoreThatIsNotANumberStaysSo() {
        Series score = one("[{\"benchmark\":\"A.b\",\"mode\":\"avgt\",\"threads\":1,\"forks\":0,\"primaryMetric\":"
                        + "{\"score\":\"NaN\",\"scoreUnit\":\"ns/op\",\"rawData\":[[\"NaN\"]]}}]")
                .score();
        assertThat(score.score()).isNaN();
        assertThat(score.interval()).isEmpty();
    }

    @Test
    void refusesWithTheLineAndTheCause() {
        String json = Form.JSON.text(new Bench("a", around(250, 2)));
        String log = Form.LOG.text(new Bench("a", around(250, 2)));
        assertRefused("", "empty");
        assertRefused(json.substring(0, json.indexOf("\"threads\"")), "line 6", "cut short");
        assertRefused(json.replace("        \"threads\"", "<<<<<<< ours\n\"threads\""), "line 6", "merge conflict");
        assertRefused(json.replaceFirst("\\s*]\\s*$", ",\n]\n"), "not valid JSON. Unexpected");
        assertRefused("{\"context\": {}}", "line 1", "not one of JMH's");
        assertRefused("[\n{\"name\": 1}]", "line 2", "not one of JMH's");
        assertRefused("Dear diary\n", "line 1", "not one of JMH's");
        assertRefused("PK\0\0", "line 1", "binary");
        assertRefused(log.substring(0, log.indexOf("# Fork: 2")), "No benchmark had finished", "cut short");
        assertRefused("Benchmark Mode Cnt Score Error Units\nA.b avgt 5 6.780 ± 0.1\n", "line 2", "cut short");
        assertRefused("A.b 10 avgt 5 6.780 ± 0.1 ns/op\n", "line 1", "header");
        assertRefused("Benchmark,Mode,Threads,Score,Unit\nA.b,avgt,1,fast,ns/op\n", "line 2", "'fast' is not a number");
        assertRefused(
                "Benchmark,Mode,Threads,Score,Unit\nA.b,avgt,1,\"1,234\",ns/op\n", "line 2", "decimals or thousands");
        assertRefused("Benchmark,Mode,Threads,Score,Unit\nA.b,avgt,1\n", "line 2", "cut short");
    }

    @Test
    void jsonThatEndsAnywhereIsCutShort() {
        String json = "[\n{\"benchmark\": \"A.\\u00e9\", \"other\": [true, false, null, -1.5e-3, NaN, {\"a\": []}]}]";
        for (int end = json.indexOf(':'); end < json.lastIndexOf('}'); end++) {
            assertRefused(json.substring(0, end), "line 2", "cut short");
        }
    }

    @Test
    void refusesAFileOverTheLimitUnread(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("huge.json");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(ResultFile.LARGEST_BYTES + 1);
        }
        assertThatThrownBy(() -> read(file)).hasMessageContaining("limit of 1 GiB");
    }

    @Test
    void aFoldersFilesAreFurtherForksWhateverTheirUnit() throws IOException {
        List<Measurement> merged = read(Scratch.folder(
                Form.JSON.text(new Bench("a", exactly(1000, 2)).total("gc.count", exactly(3, 2))),
                Form.JSON.text(
                        new Bench("a", exactly(4000, 1))
                                .in(Mode.AverageTime, TimeUnit.MICROSECONDS)
                                .total("gc.count", exactly(3, 1)),
                        new Bench("b", around(5, 1))),
                "[]"));

        assertThat(merged).hasSize(2);
        assertThat(merged.getFirst().score().forks().means())
                .containsExactly(new double[] {1000, 1000, 4000}, within(1e-9));
        assertThat(merged.getFirst().score().score()).isCloseTo(2000, within(1e-9));
        assertThat(merged.getFirst().metrics().get("gc.count").score()).isEqualTo(45);
    }

    @Test
    void oneRunInSeveralFormsCountsOnceAndInItsFullestForm() throws IOException {
        var bench = new Bench("a", around(250, 2));
        Run run = Run.read(List.of(Scratch.folder(Stream.of(Form.TEXT, Form.CSV, Form.LOG, Form.JSON, Form.JSON)
                .map(form -> form.text(bench))
                .toArray(String[]::new))));

        assertThat(run.measurements()).hasSize(1);
        assertThat(run.measurements().getFirst().score().forks().count()).isEqualTo(2);
        assertThat(run.measurements().getFirst().score().rounding()).isZero();
        assertThat(run.notes()).isNotEmpty().allMatch(note -> note.contains("count once"));
    }

    @ParameterizedTest
    @EnumSource
    void aSideFileOfFormatOneIsUsedOnlyWithItsOwnRun(Form form) throws IOException {
        var bench = new Bench("a", around(250, 2)).param("n", "1");
        Path result = form.file(bench);
        String side = """
                {"version": 1, "benchmarks": [{"benchmark": "org.example.Bench.a", "params": {"n": "1"}, "mode": "avgt",
                  "threads": 1, "score": %s, "iterations": 10, "limit": "memory-bound", "notes": ["A note."],
                  "gpus": [{"index": 0, "name": "H100", "chip": "GH100", "driver": "580"}],
                  "withheld": [{"metrics": ["gpu.energy"], "iterations": 10, "reason": "Too short."}]}]}""";
        Path file = Path.of(result + ".warptally.json");

        Files.writeString(file, side.formatted(bench.result().getPrimaryResult().getScore()));
        Measurement read = read(result).getFirst();
        assertThat(read.limit()).isEqualTo("memory-bound");
        assertThat(read.remarks()).containsExactly("A note.");
        assertThat(read.withheld()).containsExactly("Withheld gpu.energy: Too short.");
        assertThat(read.facts()).containsEntry(Fact.GPU, Set.of("H100")).containsEntry(Fact.DRIVER, Set.of("580"));

        for (String unusable : List.of(side.formatted(1), "{\"version\": 2}", "{")) {
            Files.writeString(file, unusable);
            Run run = Run.read(List.of(result));
            assertThat(run.measurements().getFirst().limit()).isNull();
            assertThat(run.notes()).singleElement().asString().contains("not used");
        }
    }
}
