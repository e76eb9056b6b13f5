/** Benchmarks on other GPU libraries. They know nothing of warptally, and their counts follow from arithmetic. */
@NullMarked
package io.github.warptally.libraries;

import org.jspecify.annotations.NullMarked;
