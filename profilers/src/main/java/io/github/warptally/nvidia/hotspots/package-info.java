/** PC sampling, which finds the hot lines of kernels. */
@NullMarked
package io.github.warptally.nvidia.hotspots;

import org.jspecify.annotations.NullMarked;
