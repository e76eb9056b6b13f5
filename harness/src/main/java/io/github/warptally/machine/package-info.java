/** Finds out what this machine can count, and what stands in the way. It changes nothing. */
@NullMarked
package io.github.warptally.machine;

import org.jspecify.annotations.NullMarked;
