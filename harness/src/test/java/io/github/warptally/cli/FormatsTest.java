package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Rendered;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

class FormatsTest {
    private static final String HOSTILE =
            "=1+1 </script><script>x</script> a|b `c` @someone #12 **d** [e](f) _g_ \\ &lt; https://h.example";

    private static Path hostile(double nanos) {
        return Scratch.file(Form.JSON
                .text(
                        new Bench("a", around(nanos, 3))
                                .param("p", HOSTILE)
                                .param("q", "-1")
                                .jvm("@everyone <b>" + nanos),
                        new Bench("a", around(nanos * 2, 3))
                                .param("p", "ESCAPE")
                                .param("q", "-1"))
                .replace("ESCAPE", "\\u001b[2J\\n::error::\\uffff"));
    }

    private static List<Call> everyCommand(String format) {
        return List.of(
                Call.of("report", hostile(100), "--format", format),
                Call.of("compare", hostile(100), hostile(150), "--format", format),
                Call.of("variants", hostile(100), "--by", "p", "--format", format));
    }

    @Test
    void markdownShowsANameAsItIs() {
        String asHtml = HOSTILE.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        for (Call call : everyCommand("markdown")) {
            assertThat(Rendered.html(call.out()))
                    .containsPattern("<td><code>[^<]*" + Pattern.quote(asHtml) + "[^<]*</code>")
                    .doesNotContain("<script", "<b>", "<strong>", "<em>", "<a ", "@everyone");
        }
    }

    @Test
    void textHasNoControlCharactersAndNoColourOffATerminal() {
        for (Call call : everyCommand("text")) {
            assertThat(call.out())
                    .contains(HOSTILE, "\\u001b[2J\\u000a::error::")
                    .doesNotContain("\u001b");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "html"})
    void aFullDiskInTheMiddleOfJsonIsNamed(String format, @TempDir Path folder) throws IOException {
        Path full = Files.createSymbolicLink(folder.resolve("full." + format), Path.of("/dev/full"));
        // More than the buffers hold.
        Path results = Scratch.file(Form.JSON.text(new Bench("a".repeat(40_000), Bench.around(100, 3))));

        Call.of("report", results, "--output", full).assertNoVerdict(full + " could not be written");
    }

    @Test
    void textIsColouredOnATerminal() {
        var out = new StringWriter();
        Warptally.run(
                new Terminal(out, new PrintWriter(new StringWriter()), true, Map.of()),
                "compare",
                hostile(100).toString(),
                hostile(150).toString());
        assertThat(out.toString()).contains("\u001b[31mregression");
    }

    @Test
    void csvDefusesFormulasAndKeepsNumbers() {
        for (Call call : everyCommand("csv")) {
            List<NamedCsvRecord> records =
                    CsvReader.builder().ofNamedCsvRecord(call.out()).stream().toList();
            assertThat(records)
                    .extracting(record -> record.getField("param: p"))
                    .contains("'" + HOSTILE);
            assertThat(records)
                    .extracting(record -> record.getField("param: q"))
                    .containsOnly("-1");
            assertThat(records).flatExtracting(NamedCsvRecord::getFields).noneMatch(cell -> cell.matches("[=+@].*"));
        }
    }

    @Test
    void jsonKeepsANameWhole() throws IOException {
        for (Call call : everyCommand("json")) {
            assertThat(call.rows())
                    .extracting(row -> row.at("/params/p").asString())
                    .contains(HOSTILE);
        }
    }

    @Test
    void aNameCannotCloseThePagesScript() {
        for (Call call : everyCommand("html")) {
            assertThat(call.out().split("</script>", -1)).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 20", "600, 20", "3, 5000"})
    void aCommentStaysUnderGitHubsLimitWithTheRegressionsOnTop(int slowed, int nameLength) {
        Function<Double, Path> file = factor -> Form.CSV.file(IntStream.range(0, 700)
                .mapToObj(i -> new Bench("m" + i, Bench.exactly(i >= 700 - slowed ? 100 * factor : 100, 1))
                        .param("p", "<é".repeat(nameLength)))
                .toArray(Bench[]::new));

        String comment = Call.of("compare", file.apply(1.0), file.apply(3.0), "--format", "markdown")
                .out();

        assertThat(comment.getBytes(StandardCharsets.UTF_8).length).isLessThan(65_536);
        assertThat(comment)
                .startsWith("### ❌ Failed: " + slowed + " regression")
                .contains("would not fit");
        assertThat(comment.indexOf("| regression |")).isEqualTo(comment.indexOf("|\n| ", comment.indexOf("|---")) + 2);
    }

    private static String xpath(String xml, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(xml)));
    }

    @Test
    void junitKeepsANameWholeAndFailsOnlyAComparison() throws XPathExpressionException {
        for (Call call : everyCommand("junit")) {
            assertThat(xpath(call.out(), "//testcase[contains(@name, 'script')]/@name"))
                    .isEqualTo("a (p=" + HOSTILE + ", q=-1) avgt");
            assertThat(xpath(call.out(), "count(//failure)")).isEqualTo(call.status() == 1 ? "2" : "0");
        }
    }

    @Test
    void junitHasACaseForEachVerdictAndOneForWhatPreventedIt() throws XPathExpressionException {
        Path base = Form.JSON.file(new Bench("slow", around(100, 3)), new Bench("same", around(200, 3)));
        Path head = Form.JSON.file(
                new Bench("slow", around(150, 3)), new Bench("same", around(200, 3)), new Bench("new", around(1, 3)));

        String xml = Call.of("compare", base, head, "--gate", "absent=1%", "--format", "junit")
                .out();

        assertThat(xpath(xml, "concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)"))
                .isEqualTo("4111");
        assertThat(xpath(xml, "//*[@classname='org.example.Bench' and @name='slow avgt']/failure"))
                .containsPattern("^Verdict: regression; Base: .* Time: \\+[45]\\d");
        assertThat(xpath(xml, "//*[skipped]/@name")).isEqualTo("new avgt");
        assertThat(xpath(xml, "//error")).contains("The gated counter absent is missing");
    }

    @Test
    void oneRunWritesSeveralReports() throws IOException {
        Path folder = Scratch.folder();
        Path page = folder.resolve("a.html");
        Path xml = folder.resolve("a.xml");

        Call call = Call.of(
                "compare",
                hostile(100),
                hostile(150),
                "--output",
                page,
                "--output",
                xml,
                "--output=-",
                "--format=json");

        assertThat(call.status()).isEqualTo(1);
        assertThat(call.each("verdict")).containsOnly("regression");
        assertThat(page).content().contains("<script");
        assertThat(xml).content().startsWith("<?xml");
        Call.of("report", hostile(100), "--output", page, "--output", xml, "--format=json")
                .assertNoVerdict("--format goes with one");
    }

    @Test
    void aFullDiskCostsOnlyTheReportThatIsOnIt() {
        Path page = Scratch.folder().resolve("a.html");

        Call.of("report", hostile(100), "--output=/dev/full", "--output", page)
                .assertNoVerdict("/dev/full could not be written");

        assertThat(page).content().contains("</html>");
    }

    @Test
    void aSummaryIsAddedToAndFilledUpToGitHubsLimit() throws IOException {
        Function<Double, Path> file = nanos -> Form.CSV.file(IntStream.range(0, 700)
                .mapToObj(i -> new Bench("m" + i, Bench.exactly(i == 699 ? nanos : 100, 1)).param("p", "<".repeat(300)))
                .toArray(Bench[]::new));
        String earlier = "earlier\n".repeat(20_000);
        Path summary = Scratch.file(earlier);

        Call call = Call.of("compare", file.apply(100.0), file.apply(300.0), "--summary", summary);

        assertThat(call.out()).startsWith("Failed: 1 regression");
        assertThat(Files.size(summary)).isBetween(1_040_000L, 1L << 20);
        String text = Files.readString(summary);
        assertThat(text).startsWith(earlier).contains("would not fit");
        assertThat(text.indexOf("| regression |")).isBetween(0, text.indexOf("| undecided |"));
    }
}
