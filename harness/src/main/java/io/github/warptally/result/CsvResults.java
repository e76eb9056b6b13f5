package io.github.warptally.result;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JMH's CSV and SCSV, also after a spreadsheet has saved them. */
final class CsvResults {
    private static final Pattern BENCHMARK_COLUMN =
            Pattern.compile("(?im)(?:^ *\"?benchmark *\"? *([,;\\t|])|([,;\\t|]) *\"?benchmark\"? *(?:[,;\\t|]|$))");
    private static final Pattern PARAM = Pattern.compile("(?i)param: *(.+)");
    private static final Pattern DIGITS = Pattern.compile("-?\\d+");
    /** JMH prints six decimals, so three may be a spreadsheet's group of thousands. */
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    private final char separator;
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Integer> params = new HashMap<>();
    private final TableRows rows = new TableRows();
    private int width;

    private CsvResults(char separator) {
        this.separator = separator;
    }

    /** Empty unless the opening of a file has such a table's header. */
    static Optional<Character> separator(String opening) {
        return opening.lines()
                .filter(line -> line.toLowerCase(Locale.ROOT).contains("threads"))
                // Neither a Markdown table, nor a log whose lines begin with the name of a CI job.
                .filter(line -> !line.strip().startsWith("|") && !line.contains("# Threads"))
                .map(BENCHMARK_COLUMN::matcher)
                .filter(Matcher::find)
                .map(column -> Objects.requireNonNullElse(column.group(1), column.group(2))
                        .charAt(0))
                .findFirst();
    }

    static List<Measurement> read(Reader text, char separator, Path file) throws IOException {
        var results = new CsvResults(separator);
        long line = 0;
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .build(CsvRecordHandler.of(fields -> fields.fieldModifier(new UnquotedTrim())), text)) {
            for (CsvRecord record : csv) {
                line = record.getStartingLineNumber();
                results.accept(record.getFields(), new Origin(file, line));
            }
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException ours) {
                throw ours;
            }
            throw new InputException(
                    new Origin(file, line + 1),
                    "This is not valid CSV. Is the file cut short? "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
        return withEmptyValues(results.rows.measurements());
    }

    /** A blank cell is an empty value if the benchmark has that parameter in another row. */
    private static List<Measurement> withEmptyValues(List<Measurement> rows) {
        Map<String, SortedMap<String, String>> blanks = new HashMap<>();
        for (Measurement row : rows) {
            var names = blanks.computeIfAbsent(row.key().benchmark(), _ -> new TreeMap<>());
            row.key().params().keySet().forEach(name -> names.put(name, ""));
        }
        return rows.stream()
                .map(row -> {
                    Key key = row.key();
                    SortedMap<String, String> all = new TreeMap<>(requireNonNull(blanks.get(key.benchmark())));
                    all.putAll(key.params());
                    return row.under(new Key(key.benchmark(), all, key.mode(), key.threads()));
                })
                .toList();
    }

    /** JMH quotes every value that holds a space, so other spaces came from an editor. */
    private static final class UnquotedTrim implements FieldModifier {
        @Override
        public String modify(long line, int column, boolean quoted, String field) {
            return quoted ? field : field.strip();
        }
    }

    private void accept(List<String> fields, Origin origin) {
        if (fields.stream().anyMatch(field -> field.strip().equalsIgnoreCase("benchmark"))
                && fields.stream().anyMatch(field -> field.strip().equalsIgnoreCase("threads"))) {
            header(fields, origin);
        } else if (width > 0 && !fields.stream().allMatch(String::isBlank)) {
            row(fields.size() > width ? joinDecimals(fields) : fields, origin);
        } else if (TextTable.looksLikeResult(String.join(" ", fields))) {
            throw new InputException(origin, "This line looks like a result, but stands above the header.");
        }
    }

    private void header(List<String> names, Origin origin) {
        columns.clear();
        params.clear();
        width = names.size();
        for (int i = 0; i < width; i++) {
            String name = names.get(i).strip();
            Matcher param = PARAM.matcher(name);
            String known = name.toLowerCase(Locale.ROOT)
                    .replaceFirst("^mean$", "score")
                    .replaceFirst("^(?:score|mean) error.*", "error");
            Integer twin = param.matches() ? params.put(param.group(1), i) : columns.put(known, i);
            if (twin != null && !name.isEmpty()) {
                throw new InputException(origin, "There are two columns named '" + name + "'.");
            }
        }
        for (String needed : List.of("mode", "score", "unit")) {
            if (!columns.containsKey(needed)) {
                throw new InputException(origin, "The column '" + needed + "' is missing.");
            }
        }
    }

    /** Old versions left the decimal commas of the score and its error unquoted. */
    private List<String> joinDecimals(List<String> fields) {
        List<String> joined = new ArrayList<>(fields);
        int score = column("score");
        for (int i = score; separator == ',' && i <= score + 1 && joined.size() > width; i++) {
            if (DIGITS.matcher(joined.get(i)).matches() && joined.get(i + 1).matches("\\d{3,}")) {
                joined.set(i, joined.get(i) + "." + joined.remove(i + 1));
            }
        }
        while (joined.size() > width && joined.getLast().isBlank()) {
            joined.removeLast();
        }
        return joined;
    }

    private void row(List<String> fields, Origin origin) {
        if (fields.size() != width) {
            throw new InputException(
                    origin,
                    "The header has " + width + " columns and this row has " + fields.size() + "."
                            + (fields.size() < width ? " Is the file cut short?" : ""));
        }
        SortedMap<String, String> values = new TreeMap<>();
        params.forEach((name, column) -> {
            if (!fields.get(column).isEmpty()) {
                values.put(name, fields.get(column));
            }
        });
        Function<String, String> cell =
                name -> columns.containsKey(name) ? fields.get(column(name)).strip() : "";
        double threads = PrintedNumber.parse(cell.apply("threads"), origin).value();
        if (!(threads >= 1 && threads == (int) threads)
                || cell.apply("benchmark").isEmpty()) {
            throw new InputException(origin, "A row needs a benchmark's name and a whole number of threads.");
        }
        String score = cell.apply("score");
        if (separator != ';' && MAYBE_THOUSANDS.matcher(score).matches()) {
            throw new InputException(
                    origin,
                    "The comma in '" + score + "' may mark decimals or thousands. Use the file as JMH wrote it.");
        }
        rows.add(
                new Key(cell.apply("benchmark"), values, cell.apply("mode"), (int) threads),
                new TableRows.Figures(
                        cell.apply("samples"),
                        PrintedNumber.parse(score, origin),
                        cell.apply("error"),
                        cell.apply("unit")),
                origin);
    }

    private int column(String name) {
        return requireNonNull(columns.get(name));
    }
}
