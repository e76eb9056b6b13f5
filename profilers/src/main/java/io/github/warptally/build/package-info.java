/** Runs during the build, and is left out of the jar. */
@NullMarked
package io.github.warptally.build;

import org.jspecify.annotations.NullMarked;
