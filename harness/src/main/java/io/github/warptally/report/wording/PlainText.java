package io.github.warptally.report.wording;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Keeps users' text plain on a terminal and in a log. */
public final class PlainText {
    /** GitHub, Azure and TeamCity obey these anywhere in a line. GitHub also obeys "::" at its start. */
    private static final Pattern LOG_COMMAND = Pattern.compile("##[a-z]{0,8}\\[");

    private PlainText() {}

    /** Spells out the characters with which a name could move the cursor, start a line, reverse the text or
     * give a command to the CI server that shows the log. */
    public static String harmless(String text) {
        var safe = new StringBuilder(text.length());
        int start = 0;
        while (start < text.length() && Character.isSpaceChar(text.charAt(start))) {
            start++;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean command = (i == start && text.startsWith("::", i))
                    || (c == '#'
                            && LOG_COMMAND
                                    .matcher(text)
                                    .region(i, text.length())
                                    .lookingAt());
            if (command || Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
