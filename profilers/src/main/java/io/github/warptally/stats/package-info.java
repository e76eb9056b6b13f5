/** Statistics with the fork as the unit, for the profilers' console lines and the command's reports alike. */
@NullMarked
package io.github.warptally.stats;

import org.jspecify.annotations.NullMarked;
