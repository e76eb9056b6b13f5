package io.github.warptally.result;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes off what terminals, build tools and CI servers add to the lines that JMH prints. */
final class Decoration {
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");
    /** For a table without its header, where no prefix can be learnt. */
    private static final Pattern USUAL_PREFIX = Pattern.compile(
            "(?:\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ])?\\d\\d:\\d\\d:\\d\\d[\\d.,]*Z?]? |\\[[A-Za-z]+](?: |$)){1,3}");
    /** A line shorter than Gradle's progress bar, "<===----> 80% EXECUTING [5s]", leaves the bar's end standing. */
    private static final Pattern PROGRESS = Pattern.compile("(?:<?[=-]{0,13}>)? ?(?:\\d{0,3}% )?"
            + "(?:EXECUTING|XECUTING|ECUTING|CUTING|UTING|TING|ING|NG|G)? ?\\[(?:\\d+[hms] ?){1,3}]$");

    private static final List<String> OPENINGS = List.of("# JMH ", "# VM ", "# Benchmark: ");
    private static final Pattern TOKEN = Pattern.compile("([\\p{L}\\d]+)|(\\s+$)|(\\s+)|.");
    private static final int LONGEST_PREFIX = 300;

    private @Nullable Pattern prefix;
    private String learntFrom = "";

    String strip(String line) {
        String plain = (line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("")).replace('\u00a0', ' ');
        if (plain.endsWith("]")) {
            plain = PROGRESS.matcher(plain).replaceFirst("");
        }
        learn(plain);
        for (Pattern known : prefix == null ? List.of(USUAL_PREFIX) : List.of(prefix, USUAL_PREFIX)) {
            Matcher found = known.matcher(plain);
            if (found.lookingAt()) {
                return plain.substring(found.end());
            }
        }
        return plain;
    }

    /** Whatever stands before one of JMH's own openings stands before the next lines too. */
    private void learn(String line) {
        for (String opening : OPENINGS) {
            int start = line.indexOf(opening);
            if (start >= 0) {
                expect(line.substring(0, start));
                return;
            }
        }
        int start = line.lastIndexOf("Benchmark ");
        if (start >= 0 && TextTable.isHeader(line.substring(start))) {
            // A diff's marks differ from row to row, so the table deals with marks itself.
            expect(TextTable.unmarked(line.substring(0, start)).isBlank() ? "" : line.substring(0, start));
        }
    }

    private void expect(String text) {
        if (!text.equals(learntFrom)) {
            learntFrom = text;
            prefix = text.isEmpty() || text.length() > LONGEST_PREFIX ? null : shape(text);
        }
    }

    /** Times, levels and threads' names change. The spaces that indent JMH's own lines must stay. */
    private static Pattern shape(String text) {
        var shape = new StringBuilder();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) != null) {
                shape.append("[\\p{L}\\d]++");
            } else if (token.group(2) != null) {
                shape.append("\\s{0,").append(token.group().length()).append("}+");
            } else {
                shape.append(token.group(3) != null ? "\\s++" : Pattern.quote(token.group()));
            }
        }
        return Pattern.compile(shape.toString());
    }
}
