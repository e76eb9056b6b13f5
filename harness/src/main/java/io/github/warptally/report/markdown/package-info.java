/** Writes reports for GitHub, and keeps users' text from becoming markup there. */
@NullMarked
package io.github.warptally.report.markdown;

import org.jspecify.annotations.NullMarked;
