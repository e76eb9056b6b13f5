package io.github.warptally.cause;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where a sample was taken, from the benchmark's method inwards.
 *
 * @param frames methods by their full names, or words with a space such as "new int[]"
 * @param owner the place of the innermost frame that the user can change
 * @param line the owner's, or 0 if it is unknown
 */
record CallStack(List<String> frames, int owner, int line) {
    /** Such as filling in a stack trace, or copying an array. Flight Recorder takes no sample there. */
    static final String UNSEEN = "the JVM's own code";

    private static final Pattern PLATFORM =
            Pattern.compile("(?:javax?|jdk|sun|com\\.sun|kotlin|scala|org\\.openjdk\\.jmh\\.infra)\\.");

    static CallStack of(String words) {
        return new CallStack(List.of(words), 0, 0);
    }

    static boolean isPlatform(String method) {
        return PLATFORM.matcher(method).lookingAt();
    }

    static boolean isMethod(String frame) {
        return !frame.contains(" ");
    }

    /** The class and the method. */
    static String shorten(String frame) {
        return !isMethod(frame) ? frame : frame.substring(frame.lastIndexOf('.', frame.lastIndexOf('.') - 1) + 1);
    }

    String ownMethod() {
        return frames.get(owner);
    }

    /** What the owner was calling in the platform, or making. */
    Optional<String> callee() {
        return frames.stream().skip(owner + 1L).findFirst();
    }
}
