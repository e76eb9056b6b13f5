package io.github.warptally.cause;

import io.github.warptally.compare.Cause;
import io.github.warptally.result.Inside;
import java.util.List;

/**
 * What the untimed forks showed of one benchmark.
 *
 * @param base its kernels, if they were traced
 */
public record Diagnosis(String sentence, List<String> details, List<FlameGraph> flames, Inside base, Inside head)
        implements Cause {}
