/** Lines up past runs, and finds the runs at which a score or a counter stepped. */
@NullMarked
package io.github.warptally.history;

import org.jspecify.annotations.NullMarked;
