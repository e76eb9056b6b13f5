/** The classes that users name. They run on Java 8. */
@NullMarked
package io.github.warptally.jmh;

import org.jspecify.annotations.NullMarked;
