/** The range profiler, which counts any metric in several passes. */
@NullMarked
package io.github.warptally.nvidia.range;

import org.jspecify.annotations.NullMarked;
