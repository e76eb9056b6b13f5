package io.github.warptally.jmh;

import io.github.warptally.metric.Findings;
import io.github.warptally.metric.Gpu;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a fork tells the host beside its results.
 *
 * @param refusal why the fork could not count at all
 */
record ForkReport(
        List<Gpu> gpus,
        List<String> sources,
        Findings findings,
        @Nullable String refusal,
        RunOutput output) implements Serializable {}
