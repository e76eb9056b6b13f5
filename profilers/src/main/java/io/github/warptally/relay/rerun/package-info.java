/** Runs a benchmark again in a JVM whose timings nobody sees. */
@NullMarked
package io.github.warptally.relay.rerun;

import org.jspecify.annotations.NullMarked;
