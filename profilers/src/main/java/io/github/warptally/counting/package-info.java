/** The two ways in which a vendor counts: from outside a timed fork, and in passes of an untimed JVM. */
@NullMarked
package io.github.warptally.counting;

import org.jspecify.annotations.NullMarked;
