package io.github.warptally.jmh;

import io.github.warptally.counter.Passes;
import io.github.warptally.counter.Selection;
import org.jspecify.annotations.Nullable;

/**
 * What a profiler does for each fork of a run.
 *
 * @param untimed what follows each fork in a JVM of its own, and what the user asked of that
 */
record Programme(ForkCounting.Order timed, @Nullable Untimed untimed) {
    record Untimed(Passes.Order order, Selection selection) {}
}
