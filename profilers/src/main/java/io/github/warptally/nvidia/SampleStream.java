package io.github.warptally.nvidia;

import io.github.warptally.metric.CounterException;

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
    static final String LOST =
            "Samples were lost while the JVM could not read them. Shorten its pauses, leave it a free core, or ask for fewer metrics.";

    /** Short, because the records that wait at the end of an iteration are decoded before the next can start. */
    private static final long LONGEST_REST_NANOS = 20_000_000;

    private static final long SHORTEST_REST_NANOS = 300_000;

    /** Receives a sample that is valid during the call only. */
    interface Listener {
        /** No sample before a {@code timed} one can still turn out to be lost. */
        void sample(Sample sample, boolean timed);

        void lost();
    }

    private final PmSampler sampler;
    private final SampleImage image;
    private final Sample sample;
    private int next;
    private long lastEndNanos;
    private int untimed;
    private boolean mayHaveSkipped;

    SampleStream(int index, Plan plan) {
        sample = new Sample(plan);
        sampler = PmSampler.start(index, plan);
        try {
            image = new SampleImage(sampler, plan.columns());
        } catch (CounterException e) {
            sampler.close();
            throw e;
        }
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
            if (full || next == SampleImage.CAPACITY) {
                image.clear();
                next = 0;
                mayHaveSkipped = true;
            }
        } while (full);
    }

    /** How long the next drain can wait without letting samples queue behind a full image. */
    long restNanos() {
        return Math.clamp(
                (long) ((SampleImage.CAPACITY - next - 2) * sample.nanos()), SHORTEST_REST_NANOS, LONGEST_REST_NANOS);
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
        sampler.close();
        image.close();
    }
}
