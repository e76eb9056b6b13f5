/** Judges results against each other, and builds the one model from which every format of report is written. */
@NullMarked
package io.github.warptally.compare;

import org.jspecify.annotations.NullMarked;
