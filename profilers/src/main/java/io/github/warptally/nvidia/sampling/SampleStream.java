package io.github.warptally.nvidia.sampling;

/**
 * A device's samples in order, for any length of time, in fixed memory.
 *
 * <p>A counter sends a record whenever it is about to wrap, so a busy device always has a sample half decoded, which
 * CUPTI 13.2 does not even report. Clearing the image would lose that half, so it is cleared only when it is full.
 * Samples that are waiting by then lose their timestamps, and CUPTI skips them up to the first with such a record.
 * Three things guard against that: reading on time, the plan's heartbeat, which gives every sample such a record, and
 * a check of the timestamps for gaps.
 */
final class SampleStream implements AutoCloseable {

    /** Each decoding costs over a millisecond, however little has arrived. */
    private static final long LONGEST_REST_NANOS = 20_000_000;

    private static final long SHORTEST_REST_NANOS = 300_000;

    /** Receives a sample that is valid during the call only. */
    interface Listener {
        /** No sample before a {@code timed} one can still turn out to be lost. */
        void sample(Sample sample, boolean timed);

        void lost();
    }

    private final SampleBuffer image;
    private final Sample sample;
    private int next;
    private long lastEndNanos;
    private int untimed;
    private boolean mayHaveSkipped;

    SampleStream(SampleBuffer image, Plan plan) {
        this.image = image;
        sample = new Sample(plan);
    }

    /** Hands over every sample that is complete. After an exception, the stream can only be closed. */
    void drain(Listener listener) {
        boolean full;
        do {
            full = image.decode();
            long begun = image.begun();
            for (; next < begun; next++) {
                if (sample.read(image.evaluate(next))) {
                    deliver(listener, image.endNanos(next));
                } else if (full || next + 2 < begun) {
                    // Its missing records would have come before those of the samples behind it.
                    listener.lost();
                } else {
                    break;
                }
            }
            if (full || next == SampleBuffer.CAPACITY) {
                image.clear();
                next = 0;
                mayHaveSkipped = true;
            }
        } while (full);
    }

    /** How long the next drain can wait without letting samples queue behind a full image. */
    long restNanos() {
        return Math.clamp(
                (long) ((SampleBuffer.CAPACITY - next - 2) * sample.nanos()), SHORTEST_REST_NANOS, LONGEST_REST_NANOS);
    }

    private void deliver(Listener listener, long endNanos) {
        if (lastEndNanos == 0) {
            // The first sample holds whatever the counters gathered before the start.
            lastEndNanos = endNanos;
            return;
        }
        boolean timed = endNanos > lastEndNanos;
        if (timed) {
            double span = (double) (endNanos - lastEndNanos);
            if (mayHaveSkipped && span > (untimed + 1.5) * sample.nanos()) {
                listener.lost();
            } else {
                sample.setNanos(span / (untimed + 1));
            }
            lastEndNanos = endNanos;
            untimed = 0;
            mayHaveSkipped = false;
        } else {
            untimed++;
        }
        sample.setEndNanos(lastEndNanos + Math.round(untimed * sample.nanos()));
        listener.sample(sample, timed);
    }

    @Override
    public void close() {

        image.close();
    }
}
