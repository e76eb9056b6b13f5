/** Checks out and builds the commits of a user's repository, and finds the benchmarks in what they build. */
@NullMarked
package io.github.warptally.project;

import org.jspecify.annotations.NullMarked;
