package io.github.warptally.nvidia.hotspots;

import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.nvidia.cupti.KernelNames;
import io.github.warptally.sidefile.Tables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Ranks source lines, or instructions where there are no lines, by their share of the samples. */
final class HotLines {
    private static final int MOST_SHOWN = 10;
    private static final int MOST_IN_SIDE_FILE = 50;
    private static final double LEAST_SHOWN_PERCENT = 0.5;
    private static final int REASONS_SHOWN = 3;

    private static final class Spot {
        final Map<String, Long> stalls = new HashMap<>();
        Cubins.Place hottest;
        long hottestSamples;
        long samples;

        Spot(Cubins.Place first) {
            hottest = first;
        }
    }

    private final List<Tables.HotLine> rows = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    HotLines(Map<Cubins.Place, Map<String, Long>> samples, Cubins cubins) {
        Map<List<String>, Spot> spots = new HashMap<>();
        samples.forEach((place, stalls) -> {
            String where = cubins.line(place)
                    .map(line -> line.file() + ":" + line.number())
                    .orElse("+0x" + Long.toHexString(place.offset()));
            Spot spot = spots.computeIfAbsent(List.of(place.function(), where), _ -> new Spot(place));
            long count = stalls.values().stream().mapToLong(Long::longValue).sum();
            stalls.forEach((reason, some) -> spot.stalls.merge(reason, some, Long::sum));
            spot.samples += count;
            if (count > spot.hottestSamples) {
                spot.hottest = place;
                spot.hottestSamples = count;
            }
        });
        long total = spots.values().stream().mapToLong(spot -> spot.samples).sum();
        lines.add(
                total == 0
                        ? "No kernel was sampled."
                        : "Hot lines, by their share of " + total + " samples of the warps:");
        spots.entrySet().stream()
                .filter(entry -> entry.getValue().samples > 0)
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().samples))
                .limit(MOST_IN_SIDE_FILE)
                .forEach(entry -> add(
                        KernelNames.readable(entry.getKey().getFirst()),
                        entry.getKey().getLast(),
                        entry.getValue(),
                        total,
                        cubins));
    }

    private void add(String kernel, String where, Spot spot, long total, Cubins cubins) {
        Map<String, Double> stalls = new LinkedHashMap<>();
        spot.stalls.entrySet().stream()
                .filter(stall -> stall.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(stall -> stalls.put(stall.getKey(), 100.0 * stall.getValue() / spot.samples));
        double share = 100.0 * spot.samples / total;
        String sass = cubins.instruction(spot.hottest);
        rows.add(new Tables.HotLine(kernel, where, share, stalls, sass));
        if (rows.size() <= MOST_SHOWN && share >= LEAST_SHOWN_PERCENT) {
            lines.add(String.format(Locale.ROOT, "%5.1f %%  %s in %s: ", share, where, kernel)
                    + stalls.entrySet().stream()
                            .limit(REASONS_SHOWN)
                            .map(stall -> stall.getKey() + " " + Math.round(stall.getValue()) + " %")
                            .collect(Collectors.joining(", "))
                    + (sass.isEmpty() ? "" : "\n           " + sass));
        }
    }

    List<Tables.HotLine> rows() {
        return rows;
    }

    List<String> lines() {
        return lines;
    }
}
