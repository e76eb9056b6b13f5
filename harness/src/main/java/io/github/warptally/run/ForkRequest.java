package io.github.warptally.run;

import org.jspecify.annotations.Nullable;

/**
 * One fork that is wanted.
 *
 * @param number the round of its group that it belongs to
 * @param lengths null to run it as JMH would
 */
record ForkRequest(Job job, int number, @Nullable Lengths lengths, Step step) {
    enum Step {
        PROBE,
        COMPARE,
        CONFIRM
    }
}
