package io.github.warptally.nvidia;

import static java.util.Objects.requireNonNull;

import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The console's table of kernels and ranges. */
final class KernelTable {
    private static final int MOST_SHOWN = 15;

    private KernelTable() {}

    /** The rows are the longest of {@code shapes}. */
    static List<String> lines(List<Map<Object, Object>> kernelRows, int shapes, List<Map<Object, Object>> rangeRows) {
        String layout = "%7s %11s %11s %14s %10s %5s %8s %7s %9s %-13s %s";
        List<String> lines = new ArrayList<>(List.of(layout.formatted(
                "Share",
                "us/op",
                "Launches/op",
                "Grid",
                "Block",
                "Regs",
                "Shared B",
                "Local B",
                "Occupancy",
                "Limiter",
                "Kernel")));
        kernelRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add(layout.formatted(
                        Digits.decimals(number(row, "share"), 1) + " %",
                        Digits.significant(number(row, "nanos") / 1000, 4),
                        Digits.significant(number(row, "launches"), 3),
                        shape(row.getOrDefault("grid", "")),
                        shape(row.getOrDefault("block", "")),
                        row.getOrDefault("registers", ""),
                        row.getOrDefault("sharedBytes", ""),
                        row.getOrDefault("localBytes", ""),
                        row.containsKey("occupancy") ? Digits.decimals(number(row, "occupancy"), 0) + " %" : "",
                        row.getOrDefault("limiter", ""),
                        row.get("name"))));
        if (shapes > MOST_SHOWN) {
            lines.add("And " + (shapes - MOST_SHOWN) + " more kernels or shapes.");
        }
        rangeRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add("NVTX range " + row.get("name") + ": "
                        + Digits.significant(number(row, "calls"), 3) + " an operation, "
                        + Digits.significant(number(row, "nanos") / 1000, 4) + " us/op on the host"));
        return lines;
    }

    private static double number(Map<Object, Object> row, String name) {
        return ((Number) requireNonNull(row.get(name))).doubleValue();
    }

    private static String shape(Object sizes) {
        return String.valueOf(sizes).replaceAll("(, 1)+]|[\\[\\]]", "").replace(", ", "x");
    }
}
