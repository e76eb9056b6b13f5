/** What runs in an untimed JVM, because it needs FFM beside the benchmark. */
@NullMarked
package io.github.warptally.untimed;

import org.jspecify.annotations.NullMarked;
