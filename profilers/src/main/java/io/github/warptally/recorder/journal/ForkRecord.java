package io.github.warptally.recorder.journal;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.ForkScores;
import java.io.Serializable;

/**
 * What one profiler found in one measured fork.
 *
 * @param clocks the GPU's, in each iteration
 */
@SuppressWarnings("ArrayRecordComponent") // Records of forks are never compared.
public record ForkRecord(
        ProfilerKind kind,
        Benchmark benchmark,
        ForkScores scores,
        double[] clocks,
        Findings findings,
        ExternalCounters.Provenance provenance,
        UntimedResults further)
        implements Serializable {}
