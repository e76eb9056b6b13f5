package io.github.warptally.metric;

import java.io.Serializable;
import java.util.function.Supplier;

/**
 * One of the doctor's findings.
 *
 * @param fix empty if there is nothing to do
 */
public record Check(String name, Status status, String detail, String fix) implements Serializable {
    public enum Status {
        OK,
        /** The machine lacks something that only some benchmarks need. */
        ABSENT,
        PROBLEM,
        /** It depends on something that is absent or broken. */
        SKIPPED
    }

    public static Check ok(String name, String detail) {
        return new Check(name, Status.OK, detail, "");
    }

    public static Check skipped(String name, String why) {
        return new Check(name, Status.SKIPPED, why, "");
    }

    /** From a message whose first sentence is the cause, and whose rest is the fix. */
    public static Check of(String name, Status status, String message) {
        String[] parts = message.split("(?<=\\.)\\s", 2);
        return new Check(name, status, parts[0], parts.length > 1 ? parts[1] : "");
    }

    /** The probe gives the detail, or throws. */
    public static Check trying(String name, Status onFailure, Supplier<String> probe) {
        try {
            return ok(name, probe.get());
        } catch (CounterException e) {
            return of(name, onFailure, e.getMessage());
        }
    }

    public boolean passed() {
        return status == Status.OK;
    }
}
