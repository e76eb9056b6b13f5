/** What is measured and what it means, whichever vendor's hardware counts it. */
@NullMarked
package io.github.warptally.metric;

import org.jspecify.annotations.NullMarked;
