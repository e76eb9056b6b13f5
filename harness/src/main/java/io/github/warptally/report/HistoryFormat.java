package io.github.warptally.report;

import io.github.warptally.history.History;
import io.github.warptally.report.html.HistoryHtml;
import io.github.warptally.report.json.HistoryJson;
import io.github.warptally.report.markdown.HistoryMarkdown;
import io.github.warptally.report.text.HistoryText;
import io.github.warptally.report.text.Screen;
import io.github.warptally.report.wording.HistoryWording;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The forms of a history. */
public enum HistoryFormat {
    TEXT,
    MARKDOWN,
    HTML,
    JSON;

    /** Text, unless the name says otherwise. */
    public static HistoryFormat suiting(Path file) {
        return switch (Format.suiting(file)) {
            case TEXT -> TEXT;
            case MARKDOWN -> MARKDOWN;
            case HTML -> HTML;
            case JSON -> JSON;
            default -> throw new InputException(file + ": history writes text, Markdown, HTML or JSON.");
        };
    }

    public static String headline(History history) {
        return new HistoryWording(history).headline();
    }

    /** In Markdown, a run that is named after a commit links to {@code commitUrl} with its hash appended. */
    public void write(History history, Writer out, boolean colour, @Nullable URI commitUrl) throws IOException {
        switch (this) {
            case TEXT -> new HistoryText(history, new Screen(out, colour)).write();
            case MARKDOWN -> new HistoryMarkdown(history, commitUrl, out).write();
            case HTML -> HistoryHtml.write(history, out);
            case JSON -> HistoryJson.write(history, out);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
