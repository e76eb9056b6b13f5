/** PM sampling, the one way of counting that leaves the timing alone. */
@NullMarked
package io.github.warptally.nvidia.sampling;

import org.jspecify.annotations.NullMarked;
