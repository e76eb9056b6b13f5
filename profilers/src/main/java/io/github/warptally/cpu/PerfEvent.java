package io.github.warptally.cpu;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.bindings.linux.perf_event_attr;
import io.github.warptally.metric.CounterException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One open perf event, in user mode, which is all that an ordinary user may count. */
final class PerfEvent implements AutoCloseable {
    /** The count, the time for which it was wanted, and the time for which it had a counter. */
    record Lap(long count, long wantedNanos, long countedNanos) {}

    private static final Map<String, Long> SYSCALL_NUMBERS = Map.of("amd64", 298L, "aarch64", 241L);
    /** These are bit fields, for which jextract makes no accessors. They follow read_format. */
    private static final long INHERIT = 1 << 1;

    private static final long EXCLUDE_KERNEL_AND_HYPERVISOR = 1 << 5 | 1 << 6;
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();
    private static final VarHandle ERRNO = CALL_STATE.varHandle(MemoryLayout.PathElement.groupElement("errno"));
    /** By hand, since jextract's bindings do not keep errno. */
    private static final MethodHandle SYSCALL = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.firstVariadicArg(1),
                    Linker.Option.captureCallState("errno"));

    private final MemorySegment now = Arena.ofAuto().allocate(JAVA_LONG, 3);

    private final long[] before = new long[3];
    private final int descriptor;

    private PerfEvent(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Empty if the thread has ended. */
    static Optional<PerfEvent> open(int type, long config, int thread, boolean withDescendants) {
        Long number = SYSCALL_NUMBERS.get(System.getProperty("os.arch"));
        if (number == null) {
            throw new CounterException("The kernel's perf events are read only on x86-64 and Arm.");
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment attributes = perf_event_attr.allocate(arena);
            perf_event_attr.type(attributes, type);
            perf_event_attr.size(attributes, LinuxH.PERF_ATTR_SIZE_VER0());
            perf_event_attr.config(attributes, config);
            perf_event_attr.read_format(
                    attributes, LinuxH.PERF_FORMAT_TOTAL_TIME_ENABLED() | LinuxH.PERF_FORMAT_TOTAL_TIME_RUNNING());
            attributes.set(
                    JAVA_LONG,
                    perf_event_attr.read_format$offset() + Long.BYTES,
                    EXCLUDE_KERNEL_AND_HYPERVISOR | (withDescendants ? INHERIT : 0));
            MemorySegment state = arena.allocate(CALL_STATE);
            long descriptor = call(state, number, attributes, thread);
            int errno = (int) ERRNO.get(state, 0L);
            if (descriptor < 0 && errno != LinuxH.ESRCH()) {
                throw new CounterException(explain(
                        errno, type == LinuxH.PERF_TYPE_HARDWARE() && !CoreKinds.hasCounters(CoreKinds.DEVICES)));
            }
            return descriptor < 0 ? Optional.empty() : Optional.of(new PerfEvent((int) descriptor));
        }
    }

    private static long call(MemorySegment state, long number, MemorySegment attributes, long thread) {
        try {
            return (long)
                    SYSCALL.invokeExact(state, number, attributes, thread, -1L, -1L, LinuxH.PERF_FLAG_FD_CLOEXEC());
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Where there are no counters, no permission would bring any. */
    static String explain(int errno, boolean lacksCounters) {
        if (lacksCounters
                || List.of(LinuxH.ENOENT(), LinuxH.ENODEV(), LinuxH.EOPNOTSUPP())
                        .contains(errno)) {
            return "This machine has no hardware counter for it, as is usual in a virtual machine. Use bare metal, or a VM with a virtual PMU.";
        }
        if (errno == LinuxH.EACCES() || errno == LinuxH.EPERM()) {
            return Paranoia.level() > Paranoia.USER_MODE_ALLOWED
                    ? "perf_event_paranoid is " + Paranoia.level() + ", which closes the processor's counters. "
                            + Paranoia.fix(Paranoia.USER_MODE_ALLOWED)
                    : "A sandbox forbids perf_event_open. Start the container with --cap-add=PERFMON.";
        }

        return errno == LinuxH.ENOSYS()
                ? "This kernel has no perf events. Use one that has, outside any sandbox that stands in for it."
                : "perf_event_open failed with errno " + errno + ".";
    }

    /** Since the last call. */
    Lap lap() {
        if (LinuxH.read(descriptor, now, now.byteSize()) != now.byteSize()) {
            throw new CounterException("A perf event could not be read.");
        }
        return new Lap(advance(0), advance(1), advance(2));
    }

    private long advance(int word) {
        long value = now.getAtIndex(JAVA_LONG, word);
        long step = value - before[word];
        before[word] = value;
        return step;
    }

    @Override
    public void close() {
        LinuxH.close(descriptor);
    }
}
