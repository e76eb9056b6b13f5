/** Runs benchmarks one fork at a time, so that the sides of a comparison meet the same machine. */
@NullMarked
package io.github.warptally.run;

import org.jspecify.annotations.NullMarked;
