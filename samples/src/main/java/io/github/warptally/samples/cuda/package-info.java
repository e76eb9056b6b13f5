/** Just enough of CUDA's driver API to launch the lessons' kernels. The profilers do not depend on it. */
@NullMarked
package io.github.warptally.samples.cuda;

import org.jspecify.annotations.NullMarked;
