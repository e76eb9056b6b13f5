/** The processor's counters, from PAPI or straight from the kernel. */
@NullMarked
package io.github.warptally.cpu;

import org.jspecify.annotations.NullMarked;
