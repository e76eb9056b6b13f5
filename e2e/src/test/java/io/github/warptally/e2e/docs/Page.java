package io.github.warptally.e2e.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the commands in the shell blocks of a Markdown page. */
final class Page {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(?:sh|bash|shell)\\s*?\\n(.*?)^ *```");
    private static final Pattern SCRIPT = Pattern.compile("#!|# Needs ");

    private Page() {}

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
