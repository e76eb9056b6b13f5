/** Holds the counters of a chip that nobody has run against a kernel with known answers, and remembers the verdict. */
@NullMarked
package io.github.warptally.selfcheck;

import org.jspecify.annotations.NullMarked;
