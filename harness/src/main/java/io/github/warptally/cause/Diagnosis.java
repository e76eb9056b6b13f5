package io.github.warptally.cause;

import io.github.warptally.compare.Cause;
import io.github.warptally.result.KernelDetails;
import java.util.List;

/**
 * What the untimed forks showed of one benchmark.
 *
 * @param base its kernels, if they were traced
 * @param code the changed instructions of the kernel that gained the most
 */
public record Diagnosis(
        String sentence,
        List<String> details,
        List<FlameGraph> flames,
        KernelDetails base,
        KernelDetails head,
        List<CodeChange.Line> code)
        implements Cause {}
