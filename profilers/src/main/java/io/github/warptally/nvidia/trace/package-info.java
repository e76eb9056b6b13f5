/** Tracing of kernels, copies and allocations. */
@NullMarked
package io.github.warptally.nvidia.trace;

import org.jspecify.annotations.NullMarked;
