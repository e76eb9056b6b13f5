package io.github.warptally.github;

import io.github.warptally.report.markdown.Markdown;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.StringJoiner;

/** The text of the comment. What warptally vouches for comes first, where the report cannot fold it away. */
record Body(String marker, String text) {
    private static final int MOST_BYTES = 65_536;
    private static final String CUT = "The report is cut to fit a comment.\n\n";

    static Body of(String key, Subject subject, Path report) throws IOException {
        if (!key.matches("[\\w.-]{1,64}")) {
            throw new InputException("--key takes up to 64 letters, digits and the signs . _ -, not '" + key + "'.");
        }
        String markdown = Subject.untrusted(report, 2 * MOST_BYTES).replaceFirst("^[\\s\ufeff]+", "");
        if (!markdown.startsWith("### ")) {
            throw new InputException(report + " is not one of warptally's reports in Markdown.");
        }
        String marker = "<!-- warptally: " + key + " -->";
        String top = marker + "\n" + origin(key, subject) + "\n\n";
        var rest = new StringBuilder();
        int room = MOST_BYTES - top.length() - CUT.length();
        for (String line : markdown.lines().toList()) {
            String safe = Markdown.defuse(line) + "\n";
            room -= safe.getBytes(StandardCharsets.UTF_8).length;
            if (room < 0) {
                break;
            }
            rest.append(safe);
        }
        return new Body(marker, top + (room < 0 ? CUT : "") + rest);
    }

    private static String origin(String key, Subject subject) {
        var line = new StringJoiner(", ", "<sub>", "</sub>").add("warptally: `" + key + "`");
        if (!subject.commit().isEmpty()) {
            line.add("commit " + subject.commit());
        }
        if (!subject.link().isEmpty()) {
            line.add("[full report](<" + subject.link() + ">)");
        }
        Subject.Source source = subject.source();
        return line
                + (source == null
                        ? ""
                        : "\n\n> The pull request's own code wrote what follows. GitHub says that its run ended in **"
                                + source.conclusion() + "**.");
    }
}
