package io.github.warptally.host;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What the command and a host say to each other. A message is one line of URL-encoded words. */
@SuppressWarnings("JdkObsolete") // Java 8 takes a charset only by its name.
public final class Protocol {
    /** A system property cannot carry this, since the forks would inherit it as an option. */
    public static final String IGNORE_LOCK = "WARPTALLY_IGNORE_JMH_LOCK";

    /** The first word of a request. */
    public enum Request {
        /** Takes the file to write, the newest class version that has another Java to go to, and JMH's options. */
        LIST,
        /** Takes the file to write, a benchmark as it was listed, further JVM options as a message, and JMH's options. */
        FORK
    }

    /** What a host says, after the token that sets it off from JMH's output. */
    public enum Reply {
        /** With the score, the nanoseconds that it took, and whether the next iteration warms up too. */
        ITERATION,
        DONE,
        CRASHED,
        /** JMH would not start, so the benchmark is not to blame. */
        REFUSED,
        PROFILER_REFUSED,
        CLASSES_TOO_NEW
    }

    private Protocol() {}

    public static String line(List<String> words) {
        StringJoiner line = new StringJoiner(" ");
        try {
            for (String word : words) {
                line.add(URLEncoder.encode(word, "UTF-8"));
            }
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError(e);
        }
        return line.toString();
    }

    public static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        try {
            for (String word : line.isEmpty() ? new String[0] : line.split(" ", -1)) {
                words.add(URLDecoder.decode(word, "UTF-8"));
            }
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError(e);
        }
        return words;
    }
}
