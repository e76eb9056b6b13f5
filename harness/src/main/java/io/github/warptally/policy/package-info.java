/** Reads {@code warptally.toml}, which says by benchmark what fails the gate. */
@NullMarked
package io.github.warptally.policy;

import org.jspecify.annotations.NullMarked;
