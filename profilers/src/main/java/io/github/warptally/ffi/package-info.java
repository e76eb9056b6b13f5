/** Finds and loads native libraries. */
@NullMarked
package io.github.warptally.ffi;

import org.jspecify.annotations.NullMarked;
