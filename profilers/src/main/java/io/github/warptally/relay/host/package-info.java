/** What runs in JMH's host: it starts the recorder, equips each fork, and hands the answers to JMH. */
@NullMarked
package io.github.warptally.relay.host;

import org.jspecify.annotations.NullMarked;
