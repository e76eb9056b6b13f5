package io.github.warptally.nvidia.trace;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cupti.CUpti_ActivityKernel9;
import io.github.warptally.bindings.cupti.CUpti_ActivityMarker2;
import io.github.warptally.bindings.cupti.CUpti_ActivityMemcpy5;
import io.github.warptally.bindings.cupti.CUpti_ActivityMemory4;
import io.github.warptally.bindings.cupti.CUpti_BuffersCallbackCompleteFunc;
import io.github.warptally.bindings.cupti.CUpti_BuffersCallbackRequestFunc;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.metric.Quantity;
import io.github.warptally.nvidia.cupti.Cupti;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;

/** CUPTI's records of what a process does on the GPU, as they arrive. It needs no permission, and slows every launch. */
final class ActivityStream {
    /** Takes the records, on one of CUPTI's threads. Times are in nanoseconds, and a copy's are 0 if unknown. */
    interface Listener {
        void kernel(Launch launch, int stream, long start, long end);

        /** The driver copies {@code pageable} memory through a buffer of its own first. */
        void copy(Quantity direction, long bytes, boolean pageable, int stream, long start, long end);

        void synchronisation();

        void allocation(long bytes);

        void range(String name, long start, long end);

        void dropped(long records);
    }

    /**
     * A kernel with the shape in which it was launched.
     *
     * @param carveoutBytes a multiprocessor's shared memory if the kernel asked for a certain share, or else 0
     */
    record Launch(
            String name,
            int device,
            List<Integer> grid,
            List<Integer> block,
            int registers,
            int sharedBytes,
            int carveoutBytes) {}

    /** The start or the end of a range. Only the start has the name. */
    private record Edge(String name, long time) {}

    private static final long BUFFER_BYTES = 1 << 20;
    /** Ranges that never end must not fill the memory. */
    private static final int MOST_OPEN_RANGES = 100_000;

    private final Listener listener;
    private final Arena arena = Arena.global();
    private final ConcurrentLinkedQueue<MemorySegment> spare = new ConcurrentLinkedQueue<>();
    private final MemorySegment cursor = arena.allocate(CuptiH.C_POINTER);
    private final MemorySegment dropped = arena.allocate(JAVA_LONG);
    private final Map<Integer, Edge> open = new HashMap<>();

    ActivityStream(Listener listener) {
        this.listener = listener;
        Cupti.check(
                CuptiH.cuptiActivityRegisterCallbacks(
                        CUpti_BuffersCallbackRequestFunc.allocate(this::lend, arena),
                        CUpti_BuffersCallbackCompleteFunc.allocate(
                                (context, stream, buffer, _, used) -> take(context, stream, buffer, used), arena)),
                "cuptiActivityRegisterCallbacks");
        for (int kind : new int[] {
            CuptiH.CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL(),
            CuptiH.CUPTI_ACTIVITY_KIND_MEMCPY(),
            CuptiH.CUPTI_ACTIVITY_KIND_MEMCPY2(),
            CuptiH.CUPTI_ACTIVITY_KIND_MEMORY2(),
            CuptiH.CUPTI_ACTIVITY_KIND_SYNCHRONIZATION(),
            CuptiH.CUPTI_ACTIVITY_KIND_MARKER()
        }) {
            Cupti.check(CuptiH.cuptiActivityEnable(kind), "cuptiActivityEnable");
        }
    }

    /** From here on, kernels run one at a time and are timed from outside, which does not lengthen their blocks. */
    void serialise() {
        Cupti.check(
                CuptiH.cuptiActivityDisable(CuptiH.CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL()), "cuptiActivityDisable");
        Cupti.check(CuptiH.cuptiActivityEnable(CuptiH.CUPTI_ACTIVITY_KIND_KERNEL()), "cuptiActivityEnable");
    }

    /** Returns once the listener has had every record so far. */
    void flush() {
        Cupti.check(CuptiH.cuptiActivityFlushAll(CuptiH.CUPTI_ACTIVITY_FLAG_FLUSH_FORCED()), "cuptiActivityFlushAll");
    }

    private void lend(MemorySegment buffer, MemorySegment size, MemorySegment mostRecords) {
        MemorySegment free = spare.poll();
        buffer.set(ADDRESS, 0, free != null ? free : arena.allocate(BUFFER_BYTES, Long.BYTES));
        size.set(JAVA_LONG, 0, BUFFER_BYTES);
        mostRecords.set(JAVA_LONG, 0, 0);
    }

    private synchronized void take(MemorySegment context, int stream, MemorySegment buffer, long used) {
        cursor.set(ADDRESS, 0, MemorySegment.NULL);
        int status;
        while ((status = CuptiH.cuptiActivityGetNextRecord(buffer, used, cursor)) == CuptiH.CUPTI_SUCCESS()) {
            read(cursor.get(CuptiH.C_POINTER, 0));
        }
        // An incomplete record hides all those behind it.
        if (status != CuptiH.CUPTI_ERROR_MAX_LIMIT_REACHED()) {
            listener.dropped(1);
        }
        if (CuptiH.cuptiActivityGetNumDroppedRecords(context, stream, dropped) == CuptiH.CUPTI_SUCCESS()) {
            listener.dropped(dropped.get(JAVA_LONG, 0));
        }
        spare.add(buffer);
    }

    /** Later versions of these records only append fields. */
    private void read(MemorySegment item) {
        int kind = item.get(JAVA_INT, 0);
        if (kind == CuptiH.CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL() || kind == CuptiH.CUPTI_ACTIVITY_KIND_KERNEL()) {
            kernel(item);
        } else if (kind == CuptiH.CUPTI_ACTIVITY_KIND_SYNCHRONIZATION()) {
            listener.synchronisation();
        } else if (kind == CuptiH.CUPTI_ACTIVITY_KIND_MEMCPY() || kind == CuptiH.CUPTI_ACTIVITY_KIND_MEMCPY2()) {
            copy(item);
        } else if (kind == CuptiH.CUPTI_ACTIVITY_KIND_MARKER()) {
            marker(item);
        } else if (kind == CuptiH.CUPTI_ACTIVITY_KIND_MEMORY2()
                && CUpti_ActivityMemory4.memoryOperationType(item)
                        == CuptiH.CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_ALLOCATION()) {
            listener.allocation(CUpti_ActivityMemory4.bytes(item));
        }
    }

    private void kernel(MemorySegment item) {
        // A kernel has no times if it still ran at a flush, or if the device had no memory left for them.
        if (CUpti_ActivityKernel9.end(item) == 0) {
            listener.dropped(1);
            return;
        }
        var launch = new Launch(
                Cupti.text(CUpti_ActivityKernel9.name(item)),
                CUpti_ActivityKernel9.deviceId(item),
                List.of(
                        CUpti_ActivityKernel9.gridX(item),
                        CUpti_ActivityKernel9.gridY(item),
                        CUpti_ActivityKernel9.gridZ(item)),
                List.of(
                        CUpti_ActivityKernel9.blockX(item),
                        CUpti_ActivityKernel9.blockY(item),
                        CUpti_ActivityKernel9.blockZ(item)),
                CUpti_ActivityKernel9.registersPerThread(item),
                CUpti_ActivityKernel9.staticSharedMemory(item) + CUpti_ActivityKernel9.dynamicSharedMemory(item),
                CUpti_ActivityKernel9.isSharedMemoryCarveoutRequested(item) == 0
                        ? 0
                        : CUpti_ActivityKernel9.sharedMemoryExecuted(item));
        listener.kernel(
                launch,
                CUpti_ActivityKernel9.streamId(item),
                CUpti_ActivityKernel9.start(item),
                CUpti_ActivityKernel9.end(item));
    }

    /** A copy between devices has a struct of its own, which is the same as far as the stream. */
    private void copy(MemorySegment item) {
        int kind = CUpti_ActivityMemcpy5.copyKind(item);
        if (kind != CuptiH.CUPTI_ACTIVITY_MEMCPY_KIND_HTOH()) {
            listener.copy(
                    direction(kind),
                    CUpti_ActivityMemcpy5.bytes(item),
                    CUpti_ActivityMemcpy5.srcKind(item) == CuptiH.CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE()
                            || CUpti_ActivityMemcpy5.dstKind(item) == CuptiH.CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE(),
                    CUpti_ActivityMemcpy5.streamId(item),
                    CUpti_ActivityMemcpy5.start(item),
                    CUpti_ActivityMemcpy5.end(item));
        }
    }

    private static Quantity direction(int kind) {
        if (kind == CuptiH.CUPTI_ACTIVITY_MEMCPY_KIND_HTOD() || kind == CuptiH.CUPTI_ACTIVITY_MEMCPY_KIND_HTOA()) {
            return Quantity.COPIED_IN;
        }
        return kind == CuptiH.CUPTI_ACTIVITY_MEMCPY_KIND_DTOH() || kind == CuptiH.CUPTI_ACTIVITY_MEMCPY_KIND_ATOH()
                ? Quantity.COPIED_OUT
                : Quantity.COPIED_WITHIN;
    }

    /** From CUPTI 13.0 on each thread has its own buffers, so a range's end can arrive before its start. */
    private void marker(MemorySegment item) {
        int flags = CUpti_ActivityMarker2.flags(item);
        boolean starts = (flags & CuptiH.CUPTI_ACTIVITY_FLAG_MARKER_START()) != 0;
        if (!starts && (flags & CuptiH.CUPTI_ACTIVITY_FLAG_MARKER_END()) == 0) {
            return;
        }
        int id = CUpti_ActivityMarker2.id(item);
        var edge = new Edge(Cupti.text(CUpti_ActivityMarker2.name(item)), CUpti_ActivityMarker2.timestamp(item));
        Edge other = open.remove(id);
        if (other == null && open.size() < MOST_OPEN_RANGES) {
            open.put(id, edge);
        } else if (other == null || other.time == 0 || edge.time == 0) {
            listener.dropped(1);
        } else if (starts) {
            listener.range(edge.name, edge.time, other.time);
        } else {
            listener.range(other.name, other.time, edge.time);
        }
    }
}
