package io.github.warptally.e2e.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the links of a Markdown page, and the commands in its shell blocks. */
final class Page {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(?:sh|bash|shell)\\s*?\\n(.*?)^ *```");
    private static final Pattern SCRIPT = Pattern.compile("#!|# Needs ");

    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    private Page() {}

    /** Those within the project. */
    static List<String> links(String markdown) {
        return LINK.matcher(markdown).results().map(link -> link.group(1)).toList();
    }

    /** As GitHub makes them from the headings. */
    static List<String> anchors(String markdown) {
        return HEADING.matcher(markdown)
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** A command is a line with its continuations. A script, which starts with "#!" or "# Needs", stays in one piece. */
    static List<String> commands(String markdown) {
        List<String> commands = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(markdown); block.find(); ) {
            String text = block.group(1).strip();
            if (SCRIPT.matcher(text).lookingAt()) {
                commands.add(text);
            } else {
                text.replaceAll(" *\\\\\\n *", " ")
                        .lines()
                        .map(line -> line.replaceFirst("(^|\\s)# .*", "").strip())
                        .filter(line -> !line.isEmpty())
                        .forEach(commands::add);
            }
        }
        return commands;
    }
}
