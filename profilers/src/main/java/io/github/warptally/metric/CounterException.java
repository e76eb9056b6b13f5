package io.github.warptally.metric;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Counting cannot start or go on. The message is for the user: it gives the cause and, if there is one, the fix. */
public final class CounterException extends RuntimeException {
    private final Reason reason;

    public CounterException(Reason reason) {
        // JMH prints the stack trace of whatever reaches it, which would bury the message.
        super(null, null, false, false);
        this.reason = reason;
    }

    public CounterException(String message) {
        this(new Reason.Failure(message));
    }

    /** The reason behind whatever counting threw, on this thread or another. */
    public static Reason reasonOf(Throwable failure) {
        return switch (failure) {
            case CounterException known -> known.reason;
            case CompletionException _, ExecutionException _ -> reasonOf(requireNonNull(failure.getCause()));
            default -> new Reason.Failure("Counting failed: " + failure);
        };
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return reason.sentence();
    }
}
