package io.github.warptally.result;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the untimed JVM found within a benchmark's operation, from the side file. Either list can be empty. */
public record Inside(List<Kernel> kernels, List<HotLine> hotLines) {
    public static final Inside NOTHING = new Inside(List.of(), List.of());

    /**
     * One kernel in one shape. Launches and nanoseconds are for each operation.
     *
     * @param traits its shape and resources, by the side file's names
     */
    public record Kernel(String name, double launches, double nanos, Map<String, String> traits) {}

    /** {@code share} is in percent of all samples. */
    public record HotLine(String kernel, String place, double share, String stalls, String sass) {}

    /** The time of each kernel, whatever its shape. */
    public Map<String, Double> nanosByName() {
        Map<String, Double> nanos = new HashMap<>();
        kernels.forEach(kernel -> nanos.merge(kernel.name, kernel.nanos, Double::sum));
        return nanos;
    }
}
