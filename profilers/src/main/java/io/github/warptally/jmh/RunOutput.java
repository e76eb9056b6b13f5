package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.link.BinaryLinkClient;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Where the user sent JMH's output. */
record RunOutput(@Nullable String resultFile, boolean silent) implements Serializable {
    /** JMH shows its options to no profiler, but the host repeats them whenever a fork's link asks. */
    static synchronized RunOutput ofThisFork() {
        Options options;
        try {
            Field field = Class.forName("org.openjdk.jmh.runner.ForkedMain").getDeclaredField("linkRef");
            field.setAccessible(true);
            options = ((BinaryLinkClient) requireNonNull(((AtomicReference<?>) field.get(null)).get())).handshake();
        } catch (ReflectiveOperationException | IOException e) {
            throw new CounterException("Cannot read JMH's options: " + e + ". Use JMH 1.37.");
        }
        String defaultName = Defaults.RESULT_FILE_PREFIX + "."
                + options.getResultFormat()
                        .orElse(Defaults.RESULT_FORMAT)
                        .name()
                        .toLowerCase(Locale.ROOT);
        return new RunOutput(
                options.getResult().hasValue() || options.getResultFormat().hasValue()
                        ? options.getResult().orElse(defaultName)
                        : null,
                options.verbosity().orElse(Defaults.VERBOSITY) == VerboseMode.SILENT);
    }
}
