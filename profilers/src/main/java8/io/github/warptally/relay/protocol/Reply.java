package io.github.warptally.relay.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recorder's answer to a {@link Request}. It copies its lists, since Java 8 cannot read those of {@code List.of}. */
public interface Reply extends Serializable {
    final class Done implements Reply {}

    /** Its message gives the cause and the fix. */
    final class Refusal implements Reply {
        public final String message;

        public Refusal(String message) {
            this.message = message;
        }
    }

    /** What the fork needs for all of its profilers so far. */
    final class Equipment implements Reply {
        public final List<String> jvmOptions;

        /** The rewritten classes, which go first on the class path. */
        public final @Nullable String classes;

        public Equipment(List<String> jvmOptions, @Nullable String classes) {
            this.jvmOptions = new ArrayList<>(jvmOptions);
            this.classes = classes;
        }
    }

    final class Outcome implements Reply {
        /** What was counted after the fork, for each of its iterations from the first on. */
        public final List<List<Value>> values;

        public final List<String> lines;

        /** All that a new recorder needs to know of this fork. */
        public final byte @Nullable [] record;

        public Outcome(List<List<Value>> values, List<String> lines, byte @Nullable [] record) {
            this.values = new ArrayList<>();
            values.forEach(iteration -> this.values.add(new ArrayList<>(iteration)));
            this.lines = new ArrayList<>(lines);
            this.record = record;
        }
    }
}
