package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
                .replace("ESCAPE", "\\u001b[2J\\n::error::"));
    }

    private static List<Call> everyCommand(String format) {
        return List.of(
                Call.of("report", hostile(100), "--format", format),
                Call.of("compare", hostile(100), hostile(150), "--format", format),
                Call.of("variants", hostile(100), "--by", "p", "--format", format));
    }

    private static String rendered(String markdown) {
        var tables = List.of(TablesExtension.create());
        return HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown));
    }

    @Test
    void markdownShowsANameAsItIs() {
        String asHtml = HOSTILE.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        for (Call call : everyCommand("markdown")) {
            assertThat(rendered(call.out()))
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

    @Test
    void textIsColouredOnATerminal() {
        var out = new StringWriter();
        Warptally.run(
                new Terminal(out, new PrintWriter(new StringWriter()), true),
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
                    .extracting(row -> row.at("/params/p").asText())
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
        assertThat(comment.indexOf("| regression |")).isBetween(0, comment.indexOf("<details>"));
    }
}
