package io.github.warptally.samples.cuda;

import java.lang.foreign.MemorySegment;

/** Work that is ready to be put on a stream, any number of times. */
public interface Launch {
    void enqueue(MemorySegment stream);

    default Launch then(Launch next) {
        return stream -> {
            enqueue(stream);
            next.enqueue(stream);
        };
    }

    default Launch times(int count) {
        return stream -> {
            for (int i = 0; i < count; i++) {
                enqueue(stream);
            }
        };
    }
}
