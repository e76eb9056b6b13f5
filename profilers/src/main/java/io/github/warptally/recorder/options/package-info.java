/** Reads each profiler's options, and chooses its sources and fallbacks. */
@NullMarked
package io.github.warptally.recorder.options;

import org.jspecify.annotations.NullMarked;
