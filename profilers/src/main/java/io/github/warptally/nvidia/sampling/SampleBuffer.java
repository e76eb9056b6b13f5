package io.github.warptally.nvidia.sampling;

import java.lang.foreign.MemorySegment;

/** Where a sampler's records are decoded to, as CUPTI offers it. */
interface SampleBuffer extends AutoCloseable {
    /** In samples. About 8 MB on an H100. */
    int CAPACITY = 128;

    void clear();

    /** Appends the records that have arrived, and says whether some had to wait because it is full. */
    boolean decode();

    /** The number of samples of which at least a part has arrived. */
    long begun();

    /** The sample's columns, valid until the next call. Those that have not arrived are not finite. */
    MemorySegment evaluate(int index);

    long endNanos(int index);

    /** Also lets go of the counters. */
    @Override
    void close();
}
