/** Starts a build's JMH on the user's Java with warptally's profilers, and leaves no process behind. */
@NullMarked
package io.github.warptally.launch;

import org.jspecify.annotations.NullMarked;
