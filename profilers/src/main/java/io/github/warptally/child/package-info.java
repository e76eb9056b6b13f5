/** JVMs of our own, for work that may crash, hang or hold the GPU, and the files through which they answer. */
@NullMarked
package io.github.warptally.child;

import org.jspecify.annotations.NullMarked;
