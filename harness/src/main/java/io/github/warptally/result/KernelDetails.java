package io.github.warptally.result;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the profilers found within a benchmark's operation, from the side file. Any part can be empty. */
public record KernelDetails(List<Kernel> kernels, List<HotLine> hotLines, Limits limits) {
    public static final KernelDetails NOTHING = new KernelDetails(List.of(), List.of(), Limits.UNKNOWN);

    /**
     * One kernel in one shape. Launches and nanoseconds are for each operation.
     *
     * @param traits its shape and resources, by the side file's names
     */
    public record Kernel(
            String name,
            double launches,
            double nanos,
            Map<String, String> traits,
            @Nullable Code code) {}

    /** {@code sass} is empty unless it was asked for, and the disassembler is installed. */
    public record Code(String checksum, double bytes, List<String> sass) {}

    /** {@code share} is in percent of all samples. */
    public record HotLine(String kernel, String place, double share, String stalls, String sass) {}

    /**
     * The diagnosis of a GPU benchmark.
     *
     * @param gain the most that lifting the bottleneck could give, or NaN
     * @param findings with the greatest gain first
     * @param ruledOut the kinds of finding that were looked for and are absent
     */
    public record Limits(@Nullable String kind, double gain, List<Finding> findings, List<String> ruledOut) {
        public static final Limits UNKNOWN = new Limits(null, Double.NaN, List.of(), List.of());

        /** A finding that is the bottleneck itself is said once. */
        public List<String> sentences() {
            return findings.stream()
                    .filter(finding -> !finding.kind.equals(kind))
                    .map(Finding::sentence)
                    .toList();
        }
    }

    public record Finding(
            String kind, String text, @Nullable String line, double gain) {
        /** What its text calls it, before the colon. */
        public String noun() {
            return text.split(":", 2)[0].toLowerCase(Locale.ROOT);
        }

        String sentence() {
            return line == null ? text : text + " Look at " + line + ".";
        }
    }

    /** The time of each kernel, whatever its shape. */
    public Map<String, Double> nanosByName() {
        Map<String, Double> nanos = new HashMap<>();
        kernels.forEach(kernel -> nanos.merge(kernel.name, kernel.nanos, Double::sum));
        return nanos;
    }
}
