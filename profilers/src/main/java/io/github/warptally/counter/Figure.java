package io.github.warptally.counter;

/** A metric's value, or the reason why it has none. */
public sealed interface Figure {
    record Shown(double value) implements Figure {}

    record Withheld(String reason) implements Figure {}

    /** The value, or NaN, for which every comparison is false. */
    default double orNaN() {
        return this instanceof Shown shown ? shown.value() : Double.NaN;
    }
}
