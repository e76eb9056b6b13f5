/** What all uses of CUPTI share: its choice, its calls, and its model of a chip. */
@NullMarked
package io.github.warptally.nvidia.cupti;

import org.jspecify.annotations.NullMarked;
