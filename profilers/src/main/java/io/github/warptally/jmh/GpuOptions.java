package io.github.warptally.jmh;

import io.github.warptally.counter.CounterException;
import io.github.warptally.counter.Metric;
import io.github.warptally.counter.NearNames;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options of {@code -prof gpu-counters}. No devices means those that the benchmark uses. */
record GpuOptions(
        Set<Metric> metrics,
        List<Integer> devices,
        @Nullable String cupti) implements Serializable {
    private static final List<String> KEYS = List.of("metrics", "device", "cupti", "help");
    private static final String SEE_HELP = " See -prof gpu-counters:help.";

    /** Throws the help text when that is asked for, as JMH's own profilers do. */
    static GpuOptions parse(String line) {
        Map<String, String> values = new HashMap<>();
        for (String option : items(line, ";")) {
            String[] parts = option.split("=", 2);
            String key = parts[0].strip();
            if (key.equals("help")) {
                throw new CounterException(help());
            }
            if (!KEYS.contains(key)) {
                throw new CounterException("Unknown option '" + key + "'." + NearNames.suggest(key, KEYS) + SEE_HELP);
            }
            if (parts.length < 2 || items(parts[1], ",").isEmpty()) {
                throw new CounterException("The option '" + key + "' needs a value." + SEE_HELP);
            }
            if (values.put(key, parts[1].strip()) != null) {
                throw new CounterException("The option '" + key + "' is given twice." + SEE_HELP);
            }
        }
        List<Metric> metrics = items(values.getOrDefault("metrics", ""), ",").stream()
                .map(GpuOptions::metric)
                .toList();
        return new GpuOptions(
                metrics.isEmpty() ? EnumSet.allOf(Metric.class) : EnumSet.copyOf(metrics),
                items(values.getOrDefault("device", ""), ",").stream()
                        .map(GpuOptions::device)
                        .distinct()
                        .toList(),
                values.get("cupti"));
    }

    private static List<String> items(String list, String separator) {
        return Arrays.stream(list.split(separator))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static Metric metric(String name) {
        String label = name.startsWith("gpu.") ? name : "gpu." + name;
        return Metric.labelled(label)
                .orElseThrow(() -> new CounterException("Unknown metric '" + name + "'."
                        + NearNames.suggest(
                                label,
                                Arrays.stream(Metric.values())
                                        .map(Metric::label)
                                        .toList()) + SEE_HELP));
    }

    private static int device(String index) {
        if (!index.matches("[0-9]{1,4}")) {
            throw new CounterException(
                    "The option 'device' takes CUDA's device numbers, such as 0 or 0,1, not '" + index + "'.");
        }
        return Integer.parseInt(index);
    }

    private static String help() {
        return """
                Usage: -prof "gpu-counters:OPTION=VALUE;OPTION=VALUE"

                  metrics=NAME,...  the metrics to count, with or without 'gpu.' (default: all)
                  device=N,...      the GPUs to count, as CUDA numbers them (default: those that the benchmark uses)
                  cupti=PATH        libcupti.so, its folder, or a toolkit's root (default: the newest that suits the driver)
                  help              this text

                Metrics:
                """
                + Arrays.stream(Metric.values())
                        .map(metric -> String.format(
                                "  %-23s %-8s %s%n",
                                metric.label(), metric.unit().symbol(), metric.meaning()))
                        .collect(Collectors.joining());
    }
}
