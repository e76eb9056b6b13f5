/** Turns reports and histories into the words, figures and cells that several formats share. */
@NullMarked
package io.github.warptally.report.wording;

import org.jspecify.annotations.NullMarked;
