/** Keeps one comment on a pull request up to date. */
@NullMarked
package io.github.warptally.github;

import org.jspecify.annotations.NullMarked;
