package io.github.warptally.github;

import java.io.IOException;

/** A request that did not succeed. The message never holds the token. */
final class Refusal extends IOException {
    static final int NO_ANSWER = 0;

    final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    boolean mayPass() {
        return status == NO_ANSWER || status >= 500;
    }
}
