package io.github.warptally.policy;

/** One intended regression, which passes until the base's file holds it too. */
public final class Acceptance {
    final Selector selector;
    private final String reason;
    private final double upTo;

    Acceptance(Selector selector, String reason, double upTo) {
        this.selector = selector;
        this.reason = reason;
        this.upTo = upTo;
    }

    public String reason() {
        return reason;
    }

    /** The share by which the time may grow, which can be infinite. */
    public double upTo() {
        return upTo;
    }

    /** As in "'Parser' up to 15%: It checks UTF-8 now". Two acceptances with one text are the same. */
    String text() {
        return selector.text() + (Double.isFinite(upTo) ? " up to " + Percent.text(upTo) : "") + ": " + reason;
    }
}
