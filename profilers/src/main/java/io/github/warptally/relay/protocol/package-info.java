/** What JMH's JVMs and the recorder say to each other, and the pipes that carry it. */
@NullMarked
package io.github.warptally.relay.protocol;

import org.jspecify.annotations.NullMarked;
