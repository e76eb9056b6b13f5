package io.github.warptally.policy;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.NearNames;
import io.github.warptally.result.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Fills a {@link PolicyFile} from its TOML. docs/policy.md lists the keys. */
final class PolicyParser {
    private static final List<String> SETTINGS = List.of("threshold", "gates", "budgets", "fail-on", "judge-by");
    private static final List<String> SELECTOR = List.of("match", "params");
    private static final String OFF = "off";

    private final PolicyFile file;

    PolicyParser(PolicyFile file) {
        this.file = file;
    }

    void parse() {
        TomlParseResult toml = Toml.parse(file.text);
        toml.errors()
                .forEach(
                        error -> fault(error.position().line(), "This is not valid TOML. " + error.getMessage() + "."));
        var top = new Table(toml, 1).allowing(SETTINGS, List.of("allow-undecided", "benchmark", "accept"));
        file.top = settings(top);
        file.allowsUndecided =
                Boolean.TRUE.equals(top.value("allow-undecided", text -> choice("allow-undecided", text, true, false)));
        for (Table table : top.tables("benchmark")) {
            Selector selector = selector(table.allowing(SELECTOR, SETTINGS));
            Settings settings = settings(table);
            if (selector != null) {
                file.sections.add(new PolicyFile.Section(selector, settings));
            }
        }
        top.tables("accept").forEach(this::acceptance);
    }

    private Settings settings(Table table) {
        return new Settings(
                table.value("threshold", text -> Percent.share("threshold", text)),
                table.map(
                        "gates",
                        (name, text) ->
                                text.equals(OFF) ? Settings.NO_GATE : Percent.share("The gate on " + name, text)),
                table.map("budgets", (name, text) -> text.equals(OFF) ? Settings.NO_BUDGET : Budget.parse(name, text)),
                table.value("fail-on", text -> choice("fail-on", text, FailOn.values())),
                table.value("judge-by", text -> choice("judge-by", text, Timing.values())));
    }

    private @Nullable Selector selector(Table table) {
        Pattern match = table.required("match", "the benchmarks' pattern", PolicyParser::pattern);
        Map<String, String> params = table.map("params", (_, text) -> text);
        return match == null ? null : new Selector(match, params, table.lineOf(List.of("match")));
    }

    private void acceptance(Table table) {
        Selector selector = selector(table.allowing(SELECTOR, List.of("reason", "up-to")));
        String reason = table.required(
                "reason", "why the regression is intended", text -> text.strip().replaceAll("\\s+", " "));
        Double upTo = table.value("up-to", text -> Percent.share("up-to", text));
        if (selector != null && reason != null) {
            file.acceptances.add(
                    new Acceptance(selector, reason, Objects.requireNonNullElse(upTo, Double.POSITIVE_INFINITY)));
        }
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    "match takes a regular expression, as JMH does. " + e.getDescription() + " in '" + text + "'.");
        }
    }

    @SafeVarargs
    private static <T> T choice(String key, String text, T... choices) {
        List<String> names = new ArrayList<>();
        for (T choice : choices) {
            if (choice.toString().equals(text)) {
                return choice;
            }
            names.add(choice.toString());
        }
        throw new InputException(key + " takes " + String.join(" or ", names) + ", not '" + text + "'.");
    }

    private void fault(int line, String sentence) {
        file.faultsByLine.putIfAbsent(line, sentence);
    }

    /** A table, whose faulty values are absent. */
    private final class Table {
        private final TomlTable toml;
        private final int line;

        Table(TomlTable toml, int line) {
            this.toml = toml;
            this.line = line;
        }

        Table allowing(List<String> some, List<String> more) {
            List<String> known = Stream.concat(some.stream(), more.stream()).toList();
            for (String key : toml.keySet()) {
                if (!known.contains(key)) {
                    String near = NearNames.suggest(key, known);
                    fault(
                            lineOf(List.of(key)),
                            "The key '" + key + "' is unknown."
                                    + (near.isEmpty() ? " The keys here are " + String.join(", ", known) + "." : near));
                }
            }
            return this;
        }

        int lineOf(List<String> path) {
            TomlPosition position = toml.inputPositionOf(path);
            return position == null ? line : position.line();
        }

        <T> @Nullable T value(String key, Function<String, T> meaning) {
            return value(List.of(key), meaning);
        }

        private <T> @Nullable T value(List<String> path, Function<String, T> meaning) {
            Object value = toml.get(path);
            try {
                if (value instanceof TomlTable || value instanceof TomlArray) {
                    throw new InputException(String.join(".", path) + " takes a single value.");
                }
                return value == null ? null : meaning.apply(value.toString());
            } catch (InputException e) {
                fault(lineOf(path), requireNonNull(e.getMessage()));
                return null;
            }
        }

        <T> @Nullable T required(String key, String what, Function<String, T> meaning) {
            if (Objects.toString(toml.get(List.of(key)), "").isBlank()) {
                fault(lineOf(List.of(key)), "This table needs " + key + ": " + what + ".");
                return null;
            }
            return value(key, meaning);
        }

        /** Counters have dots in their names, which TOML takes for nested tables unless they are quoted. */
        <T> Map<String, T> map(String key, BiFunction<String, String, T> meaning) {
            Map<String, T> map = new TreeMap<>();
            if (toml.get(List.of(key)) instanceof TomlTable entries) {
                var table = new Table(entries, lineOf(List.of(key)));
                for (List<String> path : entries.keyPathSet()) {
                    String name = String.join(".", path);
                    T value = table.value(path, text -> meaning.apply(name, text));
                    if (value != null && map.put(name, value) != null) {
                        fault(table.lineOf(path), key + " names " + name + " twice.");
                    }
                }
            } else if (toml.contains(List.of(key))) {
                fault(lineOf(List.of(key)), key + " takes a table, as in " + key + " = { name = \"value\" }.");
            }
            return map;
        }

        List<Table> tables(String key) {
            List<Table> tables = new ArrayList<>();
            if (toml.get(List.of(key)) instanceof TomlArray array
                    && array.toList().stream().allMatch(TomlTable.class::isInstance)) {
                for (int i = 0; i < array.size(); i++) {
                    tables.add(new Table(
                            array.getTable(i),
                            requireNonNull(array.inputPositionOf(i)).line()));
                }
            } else if (toml.contains(List.of(key))) {
                fault(lineOf(List.of(key)), "Start each such table with [[" + key + "]], in two pairs of brackets.");
            }
            return tables;
        }
    }
}
