/** The commands and their exit codes. */
@NullMarked
package io.github.warptally.cli;

import org.jspecify.annotations.NullMarked;
