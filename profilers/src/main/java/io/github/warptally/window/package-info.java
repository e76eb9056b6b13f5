/** Brackets the measured loop of each JMH iteration, leaving the fixtures outside. */
@NullMarked
package io.github.warptally.window;

import org.jspecify.annotations.NullMarked;
