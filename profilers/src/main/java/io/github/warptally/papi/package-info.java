/** PAPI, from 6.0 on, for the processor's events and for its GPU components. */
@NullMarked
package io.github.warptally.papi;

import org.jspecify.annotations.NullMarked;
