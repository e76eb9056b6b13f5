package io.github.warptally.recorder.options;

import io.github.warptally.metric.Selection;

/** A profiler's options, read and found valid. */
public interface ProfilerOptions {
    /** All that was asked for, wherever it would be counted. */
    Selection selection();

    /** Throws the reason why nothing can be counted. */
    CountingPlan plan(MachineTrials machine);
}
