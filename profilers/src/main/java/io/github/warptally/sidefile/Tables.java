package io.github.warptally.sidefile;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What tracing and PC sampling found, under the names that the side file uses. A table is null if nobody looked. */
public record Tables(
        @Nullable List<Kernel> kernels,
        @Nullable List<Range> ranges,
        @Nullable List<HotLine> hotLines) implements Serializable {
    public static final Tables NONE = new Tables(null, null, null);

    /** For each operation. The row that stands for all further kernels has no shape. */
    public record Kernel(
            String name,
            double launches,
            double nanos,
            double share,
            @Json.Flat @Nullable Shape shape,
            @Json.Flat @Nullable Code code)
            implements Serializable {}

    /** A kernel's machine code. Its instructions are listed only where that was asked for. */
    public record Code(
            String codeChecksum, long codeBytes, @Nullable List<String> sass) implements Serializable {}

    public record Shape(
            List<Integer> grid,
            List<Integer> block,
            int registers,
            int sharedBytes,
            double occupancy,
            String limiter,
            @Nullable Integer localBytes)
            implements Serializable {}

    /** An NVTX range, for each operation. */
    public record Range(String name, double calls, double nanos) implements Serializable {}

    /** Its share of all samples, and the share of each reason for a stall in its own. */
    public record HotLine(String kernel, String place, double share, Map<String, Double> stalls, String sass)
            implements Serializable {}

    public Tables and(Tables other) {
        return new Tables(
                kernels != null ? kernels : other.kernels,
                ranges != null ? ranges : other.ranges,
                hotLines != null ? hotLines : other.hotLines);
    }
}
