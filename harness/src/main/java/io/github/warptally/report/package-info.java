/** Writes a report as text, Markdown, HTML, JSON or CSV. What came from users' files stays text in each. */
@NullMarked
package io.github.warptally.report;

import org.jspecify.annotations.NullMarked;
