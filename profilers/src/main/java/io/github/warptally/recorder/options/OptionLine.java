package io.github.warptally.recorder.options;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.NearNames;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options after a profiler's name, as in "key=a,b;key=c". */
final class OptionLine {
    private final String seeHelp;
    private final Map<String, String> values = new HashMap<>();

    /** Throws the help text when that is asked for, as JMH's own profilers do. */
    OptionLine(ProfilerKind kind, String line, List<String> keys, Supplier<String> help) {
        seeHelp = " See -prof " + kind.label + ":help.";
        for (String option : split(line, ";")) {
            String[] parts = option.split("=", 2);
            String key = parts[0].strip();
            if (key.equals("help")) {
                throw new CounterException(
                        "Usage: -prof \"" + kind.label + ":OPTION=VALUE;OPTION=VALUE\"\n\n" + help.get());
            }
            if (!keys.contains(key)) {
                throw error("Unknown option '" + key + "'."
                        + NearNames.suggest(
                                key,
                                Stream.concat(keys.stream(), Stream.of("help")).toList()));
            }
            if (parts.length < 2 || split(parts[1], ",").isEmpty()) {
                throw error("The option '" + key + "' needs a value.");
            }
            if (values.put(key, parts[1].strip()) != null) {
                throw error("The option '" + key + "' is given twice.");
            }
        }
    }

    @Nullable
    String text(String key) {
        return values.get(key);
    }

    /** As an absolute path, since the recorder may run in another folder than JMH's host. */
    @Nullable
    String path(String key, Path workingFolder) {
        String value = values.get(key);
        try {
            return value == null ? null : workingFolder.resolve(value).toString();
        } catch (java.nio.file.InvalidPathException e) {
            throw error("The option '" + key + "' takes a path: " + e.getReason() + ".");
        }
    }

    boolean flag(String key) {
        return oneOf(key, "true", "false").map(Boolean::parseBoolean).orElse(false);
    }

    List<String> items(String key) {
        return split(values.getOrDefault(key, ""), ",").stream().distinct().toList();
    }

    /** Empty if the option is not given. */
    Optional<String> oneOf(String key, String... choices) {
        String value = values.get(key);
        if (value != null && !List.of(choices).contains(value)) {
            throw error("The option '" + key + "' takes " + String.join(" or ", choices) + ", not '" + value + "'.");
        }
        return Optional.ofNullable(value);
    }

    /** The metrics of these names, which may lack the prefix or stand for a group. */
    Set<Metric> metrics(List<String> names, String prefix, Set<Metric> offered, Map<String, Set<Metric>> groups) {
        Set<Metric> metrics = EnumSet.noneOf(Metric.class);
        for (String name : names) {
            if (groups.containsKey(name)) {
                metrics.addAll(requireNonNull(groups.get(name)));
                continue;
            }
            String label = name.startsWith(prefix) ? name : prefix + name;
            metrics.add(Metric.labelled(label)
                    .filter(offered::contains)
                    .orElseThrow(() -> error("Unknown metric '" + name + "'."
                            + NearNames.suggest(
                                    label, offered.stream().map(Metric::label).toList()))));
        }
        return metrics;
    }

    CounterException error(String message) {
        return new CounterException(message + seeHelp);
    }

    static String describe(Set<Metric> metrics) {
        return metrics.stream()
                .map(metric -> String.format(
                        "  %-23s %-9s %s%n", metric.label(), metric.unit().symbol(), metric.meaning()))
                .collect(Collectors.joining());
    }

    private static List<String> split(String list, String separator) {
        return Arrays.stream(list.split(separator))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
