package io.github.warptally.result;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** JMH's table with bars between its cells, as in Markdown, Jira or AsciiDoc. */
final class PipeTable {
    private static final Pattern BAR = Pattern.compile("(?<!\\\\)[|│]");
    private static final Pattern EMPHASIS = Pattern.compile("^(\\*{1,2}|`)(.+)\\1$");
    private static final Pattern PARAM = Pattern.compile("(?i)^\\((.+)\\)$|^param: *(.+)");
    private static final Pattern ERROR = Pattern.compile("\\s*(?:±|\\+/?-)");
    private static final Map<String, String> SYNONYMS = Map.of("mean", "score", "units", "unit", "samples", "cnt");

    private final TableRows rows;
    private Map<String, Integer> columns = Map.of();
    private final Map<String, Integer> params = new HashMap<>();
    private int width;

    PipeTable(TableRows rows) {
        this.rows = rows;
    }

    /** Whether the line was one of such a table's. */
    boolean accept(String line, Origin origin) {
        if (line.indexOf('|') < 0 && line.indexOf('│') < 0) {
            width = 0;
            return false;
        }
        if (header(cells(line.replace("||", "|")))) {
            return true;
        }
        if (width > 0 && line.chars().anyMatch(Character::isDigit)) {
            row(cells(line), origin);
        }
        return width > 0;
    }

    private static List<String> cells(String line) {
        return BAR.splitAsStream(line.strip() + " ")
                .map(cell -> EMPHASIS.matcher(cell.strip()).replaceFirst("$2").replaceAll("\\\\([|_*])", "$1"))
                .toList();
    }

    private boolean header(List<String> names) {
        Map<String, Integer> found = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i).toLowerCase(Locale.ROOT);
            if (found.put(SYNONYMS.getOrDefault(name, name), i) != null && name.equals("score")) {
                return false;
            }
        }
        if (!found.keySet().containsAll(List.of("benchmark", "mode", "score", "unit"))) {
            return false;
        }
        columns = found;
        width = names.size();
        params.clear();
        for (int i = 0; i < width; i++) {
            var param = PARAM.matcher(names.get(i));
            if (param.matches()) {
                params.put(param.replaceFirst("$1$2"), i);
            } else if (i > found.getOrDefault("benchmark", 0)
                    && i < found.getOrDefault("mode", 0)
                    && i != found.getOrDefault("threads", -1)) {
                params.put(names.get(i), i);
            }
        }
        return true;
    }

    private void row(List<String> cells, Origin origin) {
        if (cells.size() != width) {
            throw new InputException(origin, "This row does not have the cells of its header.");
        }
        Function<String, String> cell = name -> columns.containsKey(name) ? cells.get(columns.get(name)) : "";
        SortedMap<String, String> values = new TreeMap<>();
        params.forEach((name, column) -> values.put(name, cells.get(column)));
        values.values().removeIf(Key.NO_SUCH_PARAMETER::equals);
        String[] score = ERROR.split(cell.apply("score"), 2);
        String threads = cell.apply("threads");
        rows.add(
                new Key(
                        TextTable.unmarked(cell.apply("benchmark")).strip(),
                        values,
                        cell.apply("mode"),
                        threads.matches("\\d{1,9}") ? Integer.parseInt(threads) : Key.UNKNOWN_THREADS),
                new TableRows.Figures(
                        cell.apply("cnt"),
                        PrintedNumber.parse(score[0], origin),
                        score.length > 1 ? score[1] : cell.apply("error"),
                        cell.apply("unit")),
                origin);
    }
}
