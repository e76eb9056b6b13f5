/** The CUDA driver and NVML: devices, contexts, and who else is on a GPU. */
@NullMarked
package io.github.warptally.nvidia.driver;

import org.jspecify.annotations.NullMarked;
