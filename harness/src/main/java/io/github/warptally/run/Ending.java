package io.github.warptally.run;

import io.github.warptally.result.Measurement;

/** How a fork ended. */
sealed interface Ending {
    record Finished(Measurement result, Trace trace) implements Ending {}

    record Crashed(String cause) implements Ending {}

    record OutOfTime() implements Ending {}
}
