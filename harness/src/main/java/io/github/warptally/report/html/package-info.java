/** Writes reports as pages that need no network. */
@NullMarked
package io.github.warptally.report.html;

import org.jspecify.annotations.NullMarked;
