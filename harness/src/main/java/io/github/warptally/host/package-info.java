/** Runs in the JVM that hosts a build's JMH, so it is Java 8 and uses only what JMH 1.21 has. */
@NullMarked
package io.github.warptally.host;

import org.jspecify.annotations.NullMarked;
