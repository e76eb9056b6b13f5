/** Measures the commits that a bisection asks about. */
@NullMarked
package io.github.warptally.bisect;

import org.jspecify.annotations.NullMarked;
