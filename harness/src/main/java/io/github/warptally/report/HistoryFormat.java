package io.github.warptally.report;

import io.github.warptally.history.History;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;

/** The forms of a history. */
public enum HistoryFormat {
    TEXT,
    HTML,
    JSON;

    /** Text, unless the name says otherwise. */
    public static HistoryFormat suiting(Path file) {
        return switch (Format.suiting(file)) {
            case TEXT -> TEXT;
            case HTML -> HTML;
            case JSON -> JSON;
            default -> throw new InputException(file + ": history writes text, HTML or JSON.");
        };
    }

    public static String headline(History history) {
        return new HistoryWording(history).headline();
    }

    public void write(History history, Writer out, boolean colour) throws IOException {
        switch (this) {
            case TEXT -> new HistoryText(history, new Screen(out, colour)).write();
            case HTML -> HistoryHtml.write(history, out);
            case JSON -> HistoryJson.write(history, out);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
