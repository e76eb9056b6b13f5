package io.github.warptally.result;

/** Input that gives no verdict. The message is for the user: it says where, why and, if there is one, the fix. */
public final class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    InputException(Origin origin, String cause) {
        super(origin + ": " + cause);
    }
}
