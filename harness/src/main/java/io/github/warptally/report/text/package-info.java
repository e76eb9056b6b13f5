/** Lays reports out for a terminal or a log. */
@NullMarked
package io.github.warptally.report.text;

import org.jspecify.annotations.NullMarked;
