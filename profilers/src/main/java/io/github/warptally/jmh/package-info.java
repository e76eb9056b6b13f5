/** The profilers as JMH sees them: their options, their halves in the host and in the fork, and their results. */
@NullMarked
package io.github.warptally.jmh;

import org.jspecify.annotations.NullMarked;
