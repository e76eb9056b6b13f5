/** Writes reports for programs. */
@NullMarked
package io.github.warptally.report.json;

import org.jspecify.annotations.NullMarked;
