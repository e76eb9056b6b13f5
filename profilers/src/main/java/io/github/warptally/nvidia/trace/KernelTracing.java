package io.github.warptally.nvidia.trace;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.sampling.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tracing in the untimed JVM.
 *
 * @param timeline the file to write one to, if any
 * @param sampled what the timeline's counters can be sampled with, if anything
 * @param table whether the console gets the table of kernels
 * @param sass whether the side file gets the instructions of the longest kernels
 */
public record KernelTracing(
        String cupti, @Nullable String timeline, @Nullable Survey sampled, boolean table, boolean sass)
        implements UntimedProfiling {
    @Override
    public Selection selection() {
        return new Selection(Metric.TRACED, List.of());
    }

    /** NVTX reports its ranges only to a library that is named so. */
    @Override
    public Map<String, String> environment() {
        return Map.of("NVTX_INJECTION64_PATH", cupti);
    }

    @Override
    public Passes open() {
        Driver.start();
        Cupti.load(Path.of(cupti));
        if (sampled != null) {
            Cupti.initialize();
        }
        return new Tracing(this);
    }
}
