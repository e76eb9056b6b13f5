/** Counts on NVIDIA GPUs with CUPTI's PM sampling, which leaves the launch path untouched, and with NVML. */
@NullMarked
package io.github.warptally.nvidia;

import org.jspecify.annotations.NullMarked;
