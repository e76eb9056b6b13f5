package io.github.warptally.result;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that JMH prints at the end of a run. Its columns are aligned to the right, and some can be blank. */
final class TextTable {
    private record Param(String name, int end) {}

    private static final Pattern HEADER =
            Pattern.compile("\\s*Benchmark\\s+((?:\\(\\S+\\)\\s+)*+)Mode\\s.*(Score|Mean)\\s.*Units\\s*");
    private static final Pattern PARAM = Pattern.compile("\\((\\S+)\\)");
    private static final Pattern NAME =
            Pattern.compile("\\s*([\\p{L}\\p{N}_$]++(?:\\.[\\p{L}\\p{N}_$]++)*+(?::\\S++)?)");
    private static final Pattern MODE = Pattern.compile("(?<=\\s)(?:thrpt|avgt|sample|ss)(?=\\s|$)");
    /** Counts, the score, its error behind whatever became of the plus-minus sign, and the unit. */
    private static final Pattern FIGURES = Pattern.compile("\\s+(?:\\d+\\s+){0,3}(" + PrintedNumber.SHAPE
            + ")(?:\\s+(?:[^\\d\\s]{1,4}\\s*)?(?:\\d+(?:[.,]\\d+)?|NaN))?\\s+([^\\d\\s±]\\S*)\\s*");

    private final TableRows rows = new TableRows();
    private @Nullable List<Param> params;
    private String lastName = "";
    private long lastRowLine = -1;

    boolean begun() {
        return params != null || lastRowLine > 0;
    }

    boolean header(String line) {
        Matcher header = HEADER.matcher(line);
        if (!header.matches()) {
            return false;
        }
        params = PARAM.matcher(line)
                .region(header.start(1), header.end(1))
                .results()
                .map(param -> new Param(param.group(1), param.end()))
                .toList();
        return true;
    }

    /** Passes over a line that is no row. */
    void row(String line, Origin origin) {
        Matcher name = NAME.matcher(line);
        // The last one, since a parameter's value can spell a mode.
        var mode = MODE.matcher(line).results().reduce((_, later) -> later).orElse(null);
        if (mode == null || !name.lookingAt() || name.end() >= mode.start()) {
            return;
        }
        Matcher figures = FIGURES.matcher(line).region(mode.end(), line.length());
        if (!figures.matches()) {
            if (params != null && name.group(1).contains(".")) {
                throw new InputException(origin, "This row has no score and unit. Is the file cut short?");
            }
            return;
        }
        rows.add(
                new Key(
                        name.group(1),
                        values(line, name.end(), mode.start(), origin),
                        mode.group(),
                        Key.UNKNOWN_THREADS),
                PrintedNumber.parse(figures.group(1), origin).in(figures.group(2)),
                origin);
        lastName = name.group(1);
        lastRowLine = origin.line();
    }

    private SortedMap<String, String> values(String line, int from, int to, Origin origin) {
        List<Param> columns = params == null ? List.of() : params;
        String text = line.substring(from, to).strip();
        List<String> cells = text.isEmpty() ? List.of() : List.of(text.split("\\s+"));
        if (cells.size() != columns.size() || (text.contains("  ") && aligned(line, to, columns))) {
            if (!aligned(line, to, columns)) {
                throw new InputException(
                        origin,
                        params == null
                                ? "This row has parameters, and the header that names them is missing."
                                : "The parameters of this row do not line up with the header's " + columns.size()
                                        + ".");
            }
            cells = IntStream.range(0, columns.size())
                    .mapToObj(i -> line.substring(i == 0 ? from : columns.get(i - 1).end, columns.get(i).end)
                            .strip())
                    .toList();
        }
        SortedMap<String, String> values = new TreeMap<>();
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).equals("N/A")) {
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

    /** Throws if the file ends in what began as another row. */
    void checkLastLine(String line, Origin origin) {
        Matcher name = NAME.matcher(line);
        if (origin.line() == lastRowLine + 1
                && name.lookingAt()
                && (lastName.startsWith(name.group(1)) || name.group(1).contains("."))) {
            throw new InputException(origin, "The file is cut short: it ends in the middle of a row.");
        }
    }

    List<Measurement> measurements() {
        return rows.measurements();
    }
}
