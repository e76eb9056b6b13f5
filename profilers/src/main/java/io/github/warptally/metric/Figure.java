package io.github.warptally.metric;

import java.io.Serializable;

/** A metric's value, or the reason why it has none. */
public sealed interface Figure extends Serializable {
    record Shown(double value) implements Figure {}

    record Withheld(Reason reason) implements Figure {}

    /** The value, or NaN, for which every comparison is false. */
    default double orNaN() {
        return this instanceof Shown shown ? shown.value() : Double.NaN;
    }
}
