/** Looks into both sides of a changed benchmark, in forks that are not timed, and says what gained the time. */
@NullMarked
package io.github.warptally.cause;

import org.jspecify.annotations.NullMarked;
