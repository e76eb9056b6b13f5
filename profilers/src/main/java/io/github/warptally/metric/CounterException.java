package io.github.warptally.metric;

import static java.util.Objects.requireNonNull;

/** Counting cannot start or go on. The message is for the user: it gives the cause and, if there is one, the fix. */
public final class CounterException extends RuntimeException {
    public CounterException(String message) {
        // JMH prints the stack trace of whatever reaches it, which would bury the message.
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
