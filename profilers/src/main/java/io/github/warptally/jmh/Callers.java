package io.github.warptally.jmh;

/** JMH makes a profiler many times and for several ends, and tells it of none. The call stack does. */
final class Callers {
    private Callers() {}

    static boolean include(String className, String method) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(className)
                        && frame.getMethodName().equals(method)));
    }
}
