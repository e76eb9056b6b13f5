/** What runs beside the benchmark. It stays plain, since whatever it runs warms up the JDK for the benchmark. */
@NullMarked
package io.github.warptally.relay.fork;

import org.jspecify.annotations.NullMarked;
