/** Numbered lessons. Each sets a slow kernel beside a fast one, and names the counter that explains the gap. */
@NullMarked
package io.github.warptally.samples;

import org.jspecify.annotations.NullMarked;
