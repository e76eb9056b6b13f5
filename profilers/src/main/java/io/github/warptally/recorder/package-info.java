/** The process that counts for a whole run of JMH, from outside its forks. */
@NullMarked
package io.github.warptally.recorder;

import org.jspecify.annotations.NullMarked;
