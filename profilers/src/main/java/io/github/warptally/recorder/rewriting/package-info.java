/** Adds the hooks to JMH's generated classes before a fork starts. */
@NullMarked
package io.github.warptally.recorder.rewriting;

import org.jspecify.annotations.NullMarked;
