/** Reads JMH's results, in every form that it writes and people keep them, into one model. */
@NullMarked
package io.github.warptally.result;

import org.jspecify.annotations.NullMarked;
