package io.github.warptally.report.markdown;

import io.github.warptally.report.wording.PlainText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps text from becoming markup, a link, a mention or a reference on GitHub. */
public final class Markdown {
    /** GitHub looks for mentions and references after it has decoded the entities, so this space breaks them up. */
    private static final String BREAKER = "&#8203;";

    private static final Pattern FOLD = Pattern.compile("<details><summary>[\\w ]*</summary>|</details>");
    private static final Pattern MARKUP = Pattern.compile("^### |<(code|sub)>([^<]*+)</\\1>|<br>|&emsp;|\\|");
    private static final Pattern ENTITY = Pattern.compile("&#(\\d{1,3});");

    private Markdown() {}

    /** GitHub finds no mentions, references or emoji in code. */
    static String code(String name) {
        return "<code>" + escape(name, "") + "</code>";
    }

    static String prose(String words) {
        return escape(words, BREAKER);
    }

    /** Leaves a line of a report as it is. In any other, all markup that a report does not use becomes text. */
    public static String defuse(String line) {
        if (FOLD.matcher(line).matches()) {
            return line;
        }
        var safe = new StringBuilder();
        Matcher markup = MARKUP.matcher(line);
        int end = 0;
        for (; markup.find(); end = markup.end()) {
            safe.append(prose(unescape(line.substring(end, markup.start()))));
            safe.append(
                    switch (markup.group(1)) {
                        case null -> markup.group();
                        case "code" -> code(unescape(markup.group(2)));
                        default -> "<sub>" + prose(unescape(markup.group(2))) + "</sub>";
                    });
        }
        return safe.append(prose(unescape(line.substring(end)))).toString();
    }

    private static String unescape(String text) {
        return ENTITY.matcher(text.replace(BREAKER, ""))
                .replaceAll(entity -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(entity.group(1)))));
    }

    private static String escape(String raw, String breaker) {
        String plain = PlainText.harmless(raw);
        var escaped = new StringBuilder();
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            boolean beforeWord = i + 1 < plain.length() && plain.charAt(i + 1) != ' ';
            boolean inWord = i > 0
                    && Character.isLetterOrDigit(plain.charAt(i - 1))
                    && beforeWord
                    && Character.isLetterOrDigit(plain.charAt(i + 1));
            boolean safe = switch (c) {
                case '_' -> inWord;
                case ':' -> !beforeWord;
                case '.' -> !plain.regionMatches(true, i - 3, "www", 0, 3);
                case '-' -> !(inWord && plain.regionMatches(true, i - 2, "gh", 0, 2));
                default -> c >= 0x80 || Character.isLetterOrDigit(c) || " ,;=+/%()'\"?".indexOf(c) >= 0;
            };
            if (safe) {
                escaped.append(c);
            } else {
                escaped.append("&#").append((int) c).append(';').append("@#:-".indexOf(c) >= 0 ? breaker : "");
            }
        }
        return escaped.toString();
    }
}
