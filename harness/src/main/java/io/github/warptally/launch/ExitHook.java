package io.github.warptally.launch;

/** Runs if a signal ends the JVM before this is closed. */
public record ExitHook(Thread thread) implements AutoCloseable {
    public static ExitHook of(Runnable action) {
        var thread = new Thread(action);
        Runtime.getRuntime().addShutdownHook(thread);
        return new ExitHook(thread);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException e) {
            // It is running already.
        }
    }
}
