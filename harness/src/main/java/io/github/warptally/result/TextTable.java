package io.github.warptally.result;

import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that JMH prints at the end of a run. Its columns are aligned to the right, and some can be blank. */
final class TextTable {
    private record Param(String name, int end) {}

    private static final Pattern HEADER =
            Pattern.compile("\\s*Benchmark\\s+((?:\\(\\S+\\)\\s+)*+)Mode\\s.*?(Score|Mean)\\s.*Units(?:\\s.*)?");
    private static final Pattern PARAM = Pattern.compile("\\((\\S+)\\)");
    private static final Pattern NAME =
            Pattern.compile("\\s*([\\p{L}\\p{N}_$]++(?:\\.[\\p{L}\\p{N}_$]++)*+(?::\\S++)?)");
    private static final String MODES = "(?:thrpt|avgt|sample|ss)";
    private static final Pattern MODE = Pattern.compile("(?<=\\s)" + MODES + "(?=\\s|$)");
    /** Counts, the score, its error behind whatever became of the plus-minus sign, the unit, and someone's remark. */
    private static final Pattern FIGURES = Pattern.compile("\\s+(?:(\\d+)\\s+){0,3}(" + PrintedNumber.SHAPE
            + ")(?:\\s+(?:[^\\d\\s]{1,4}\\s*)?(\\d+(?:[.,]\\d+)?|NaN))?\\s+(?:([^\\d\\s±]\\S*)\\s*|(" + ScoreUnit.SHAPE
            + ")\\s.*)");
    /** Of diffs, quotations, lists and comments in source code. */
    private static final Pattern MARKS = Pattern.compile("[\\s*/#<>+!`;-]*+");

    private static final Pattern MODE_AND_SCORE =
            Pattern.compile("(?<![\\w.-])" + MODES + "(?=[\\s|,;\"]).{0,100}?\\d.{0,60}?[\\s|,;\"]" + ScoreUnit.SHAPE);
    private static final Pattern SCORE = Pattern.compile("\\d\\s+" + ScoreUnit.SHAPE + "\\s*$");

    private final TableRows rows = new TableRows();
    private final PipeTable piped = new PipeTable(rows);
    private @Nullable List<Param> params;
    private int modeEnd;
    private int scoreEnd;
    private String lastName = "";
    private long lastRowLine = -1;
    private boolean cutShort;

    boolean begun() {
        return params != null || lastRowLine > 0;
    }

    boolean cutShort() {
        return cutShort;
    }

    List<String> parameters() {
        return params == null ? List.of() : params.stream().map(Param::name).toList();
    }

    static boolean isHeader(String line) {
        return HEADER.matcher(line).matches();
    }

    static boolean looksLikeResult(String line) {
        return MODE_AND_SCORE.matcher(line).find();
    }

    /** With spaces in place of the marks that open it, so that its columns stay where they are. */
    static String unmarked(String line) {
        Matcher marks = MARKS.matcher(line);
        return marks.lookingAt() ? " ".repeat(marks.end()) + line.substring(marks.end()) : line;
    }

    boolean header(String marked) {
        if (!marked.contains("Benchmark")) {
            return false;
        }
        String line = unmarked(marked);
        Matcher header = HEADER.matcher(line);
        if (!header.matches()) {
            return false;
        }
        params = PARAM.matcher(line)
                .region(header.start(1), header.end(1))
                .results()
                .map(param -> new Param(param.group(1), param.end()))
                .toList();
        modeEnd = header.end(1) + "Mode".length();
        scoreEnd = header.end(2);
        return true;
    }

    /** Reads a row, refuses what only looks like one, and passes over any other line. */
    void row(String marked, Origin origin) {
        if (piped.accept(marked, origin)) {
            return;
        }
        String line = unmarked(marked);
        Matcher name = NAME.matcher(line);
        MatchResult mode = mode(line);
        if (mode != null && name.lookingAt() && name.end() < mode.start() && line.charAt(name.end()) <= ' ') {
            Matcher figures = FIGURES.matcher(line).region(mode.end(), line.length());
            if (figures.matches()) {
                add(line, name, mode, figures, origin);
                return;
            }
            if (params != null && name.group(1).contains(".")) {
                throw new InputException(origin, "This row has no score and unit. Is it cut short, or wrapped?");
            }
        }
        if (looksLikeResult(line)
                || (begun()
                        && name.lookingAt()
                        && name.group(1).contains(".")
                        && SCORE.matcher(line).find())) {
            throw new InputException(
                    origin,
                    "This line looks like a result, but is not a row of JMH's table: a name, the parameters, a mode,"
                            + " the score and its unit. Mend it or delete it.");
        }
    }

    /** The last one that figures follow, since a parameter's value or a remark can spell a mode. */
    private static @Nullable MatchResult mode(String line) {
        List<MatchResult> modes = MODE.matcher(line).results().toList().reversed();
        return modes.size() < 2
                ? modes.stream().findFirst().orElse(null)
                : modes.stream()
                        .filter(mode ->
                                FIGURES.matcher(line.substring(mode.end())).matches())
                        .findFirst()
                        .orElse(modes.getFirst());
    }

    private void add(String line, MatchResult name, MatchResult mode, MatchResult figures, Origin origin) {
        boolean asPrinted = mode.end() == modeEnd && figures.end(2) == scoreEnd;
        rows.add(
                new Key(
                        name.group(1),
                        values(line, name.end(), mode.start(), asPrinted, origin),
                        mode.group(),
                        Key.UNKNOWN_THREADS),
                new TableRows.Figures(
                        Objects.requireNonNullElse(figures.group(1), ""),
                        PrintedNumber.parse(figures.group(2), origin),
                        Objects.requireNonNullElse(figures.group(3), ""),
                        Objects.requireNonNullElse(figures.group(4), figures.group(5))),
                origin);
        lastName = name.group(1);
        lastRowLine = origin.line();
    }

    /** @param asPrinted whether the row is laid out as JMH does it, so that spaces at a value's end are its own */
    private SortedMap<String, String> values(String line, int from, int to, boolean asPrinted, Origin origin) {
        List<Param> columns = params == null ? List.of() : params;
        String text = line.substring(from, to).strip();
        List<String> cells = text.isEmpty() ? List.of() : List.of(text.split("\\s+"));
        if (cells.size() != columns.size() || ((asPrinted || text.contains("  ")) && aligned(line, to, columns))) {
            if (!aligned(line, to, columns)) {
                throw new InputException(
                        origin,
                        params == null
                                ? "This row has parameters, and the header that names them is missing."
                                : "The parameters of this row do not line up with the header's " + columns.size()
                                        + ".");
            }
            cells = IntStream.range(0, columns.size())
                    .mapToObj(i -> line.substring(i == 0 ? from : columns.get(i - 1).end, columns.get(i).end))
                    .map(cell -> asPrinted ? cell.stripLeading() : cell.strip())
                    .toList();
        }
        SortedMap<String, String> values = new TreeMap<>();
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).equals(Key.NO_SUCH_PARAMETER)) {
                values.put(columns.get(i).name, cells.get(i));
            }
        }
        return values;
    }

    /** Values can be empty or hold spaces. Then only the columns' right edges tell them apart. */
    private static boolean aligned(String line, int end, List<Param> columns) {
        Matcher name = NAME.matcher(line);
        return !columns.isEmpty()
                && name.lookingAt()
                && name.end() < columns.getFirst().end
                && columns.getLast().end < end
                && line.substring(columns.getLast().end, end).isBlank()
                && columns.stream().allMatch(column -> line.startsWith("  ", column.end));
    }

    /** Whether a file's last line began as another row, and is none. */
    boolean endsMidRow(String marked, Origin origin) {
        String line = unmarked(marked);
        Matcher name = NAME.matcher(line);
        MatchResult mode = mode(line);
        Matcher figures = FIGURES.matcher(line).region(mode == null ? line.length() : mode.end(), line.length());
        cutShort = name.lookingAt()
                && (origin.line() == lastRowLine + 1 || (params != null && lastRowLine < 0))
                && (lastName.startsWith(name.group(1)) || name.group(1).contains("."))
                && !looksLikeResult(line)
                && !(figures.matches()
                        && (name.group(1).contains(":")
                                || ScoreUnit.of(figures.group(4)).isPresent()));
        return cutShort;
    }

    List<Measurement> measurements() {
        return rows.measurements();
    }
}
