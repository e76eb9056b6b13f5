/** What is particular to AMD's GPUs, which PAPI counts. None of it has run on hardware. */
@NullMarked
package io.github.warptally.amd;

import org.jspecify.annotations.NullMarked;
