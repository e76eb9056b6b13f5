package io.github.warptally.report;

import io.github.warptally.compare.Report;
import io.github.warptally.report.export.CsvReport;
import io.github.warptally.report.export.JunitReport;
import io.github.warptally.report.html.HtmlReport;
import io.github.warptally.report.json.JsonReport;
import io.github.warptally.report.markdown.MarkdownReport;
import io.github.warptally.report.text.TextReport;
import io.github.warptally.report.wording.Wording;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** The forms of a report. */
public enum Format {
    TEXT(".txt"),
    MARKDOWN(".md"),
    HTML(".html"),
    JSON(".json"),
    CSV(".csv"),
    JUNIT(".xml");

    private final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    /** Text, unless the name says otherwise. */
    public static Format suiting(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> name.endsWith(format.extension))
                .findFirst()
                .orElse(TEXT);
    }

    /** The first line of the formats that people read. */
    public static String headline(Report report) {
        return new Wording(report).headline();
    }

    /** Markdown that fits a job's summary on GitHub, of which so many bytes are taken. */
    public static String summary(Report report, long bytesTaken) {
        return "\n" + new MarkdownReport(report, MarkdownReport.SUMMARY_BYTES - bytesTaken).text();
    }

    /** Whether it holds only the rows, and has no place for the report's notes and problems. */
    public boolean rowsOnly() {
        return this == JSON || this == CSV;
    }

    public void write(Report report, Writer out, boolean colour) throws IOException {
        switch (this) {
            case TEXT -> new TextReport(report, out, colour).write();
            case MARKDOWN -> out.write(new MarkdownReport(report, MarkdownReport.COMMENT_BYTES).text());
            case HTML -> HtmlReport.write(report, out);
            case JSON -> JsonReport.write(report, out);
            case CSV -> CsvReport.write(report, out);
            case JUNIT -> JunitReport.write(report, out);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
