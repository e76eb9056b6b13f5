/** Gathers the forks of each benchmark into the console's lines and the side file. */
@NullMarked
package io.github.warptally.recorder.journal;

import org.jspecify.annotations.NullMarked;
