/** Builds the benchmark jars of a user's working tree and of an earlier commit. */
@NullMarked
package io.github.warptally.project;

import org.jspecify.annotations.NullMarked;
