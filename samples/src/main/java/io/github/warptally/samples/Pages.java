package io.github.warptally.samples;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.warptally.bindings.linux.LinuxH;
import java.lang.foreign.MemorySegment;

/** Memory straight from the kernel, since malloc would hand back pages that it has used before. */
public final class Pages implements AutoCloseable {
    private static final int PAGE_BYTES = LinuxH.getpagesize();

    private final MemorySegment memory;

    public Pages(int count) {
        long bytes = (long) count * PAGE_BYTES;
        MemorySegment start = LinuxH.mmap(
                MemorySegment.NULL,
                bytes,
                LinuxH.PROT_READ() | LinuxH.PROT_WRITE(),
                LinuxH.MAP_PRIVATE() | LinuxH.MAP_ANONYMOUS(),
                -1,
                0);
        if (start.address() == -1) {
            throw new IllegalStateException("mmap failed");
        }
        memory = start.asSlice(0, bytes);
    }

    /** Writes one byte to each page. */
    public void touch() {
        for (long offset = 0; offset < memory.byteSize(); offset += PAGE_BYTES) {
            memory.set(JAVA_BYTE, offset, (byte) 1);
        }
    }

    @Override
    public void close() {
        LinuxH.munmap(memory, memory.byteSize());
    }
}
