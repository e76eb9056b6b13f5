/** The file beside JMH's results, for what those cannot carry. */
@NullMarked
package io.github.warptally.sidefile;

import org.jspecify.annotations.NullMarked;
