package io.github.warptally.nvidia.trace;

import io.github.warptally.sidefile.Tables;
import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The console's table of kernels and ranges. */
final class KernelTable {
    private static final int MOST_SHOWN = 15;

    private static final String LINE = "%7s %11s %11s %s %s";
    private static final String SHAPE = "%14s %10s %5s %8s %7s %9s %-13s";

    private KernelTable() {}

    /** The rows are the longest of {@code shapes}. */
    static List<String> lines(List<Tables.Kernel> kernelRows, int shapes, List<Tables.Range> rangeRows) {

        List<String> lines = new ArrayList<>(List.of(LINE.formatted(
                "Share",
                "us/op",
                "Launches/op",
                SHAPE.formatted("Grid", "Block", "Regs", "Shared B", "Local B", "Occupancy", "Limiter"),
                "Kernel")));
        kernelRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add(LINE.formatted(
                        Digits.decimals(row.share(), 1) + " %",
                        Digits.significant(row.nanos() / 1000, 4),
                        Digits.significant(row.launches(), 3),
                        columns(row.shape()),
                        row.name())));
        if (shapes > MOST_SHOWN) {
            lines.add("And " + (shapes - MOST_SHOWN) + " more kernels or shapes.");
        }
        rangeRows.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> lines.add("NVTX range " + row.name() + ": "
                        + Digits.significant(row.calls(), 3) + " an operation, "
                        + Digits.significant(row.nanos() / 1000, 4) + " us/op on the host"));
        return lines;
    }

    private static String columns(Tables.@Nullable Shape shape) {
        return shape == null
                ? SHAPE.formatted("", "", "", "", "", "", "")
                : SHAPE.formatted(
                        dimensions(shape.grid()),
                        dimensions(shape.block()),
                        shape.registers(),
                        shape.sharedBytes(),
                        Objects.toString(shape.localBytes(), ""),
                        Digits.decimals(shape.occupancy(), 0) + " %",
                        shape.limiter());
    }

    private static String dimensions(List<Integer> sizes) {
        return String.valueOf(sizes).replaceAll("(, 1)+]|[\\[\\]]", "").replace(", ", "x");
    }
}
