/** Says what limits a benchmark, and what else there is to say about its counts. */
@NullMarked
package io.github.warptally.diagnosis;

import org.jspecify.annotations.NullMarked;
