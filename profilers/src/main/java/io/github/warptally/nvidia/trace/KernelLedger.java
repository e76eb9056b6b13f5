package io.github.warptally.nvidia.trace;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.cupti.KernelNames;
import io.github.warptally.sidefile.Tables;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds up traced work as it arrives, in bounded memory. */
final class KernelLedger implements ActivityStream.Listener {
    /** A row that has too many siblings is added to one of this name. */
    private static final String OTHERS = "(others)";

    private static final ActivityStream.Launch OTHER_LAUNCHES =
            new ActivityStream.Launch(OTHERS, 0, List.of(), List.of(), 0, 0, 0);
    private static final int MOST_ROWS = 10_000;

    private static final int MOST_IN_SIDE_FILE = 200;

    /** What tracing adds to a kernel for each of its blocks, on the H100. */
    private static final double NANOS_A_BLOCK = 0.06;

    private static final double FELT_SHARE = 0.005;

    private static final class Sum {
        long count;
        long nanos;

        void add(long duration) {
            count++;
            nanos += duration;
        }
    }

    private final Map<ActivityStream.Launch, Sum> kernels = new HashMap<>();
    private final Map<String, Sum> ranges = new HashMap<>();
    private final Tally tally = new Tally();
    private final @Nullable Timeline timeline;
    private final Map<ActivityStream.Launch, Sum> alone = new HashMap<>();
    private final Set<List<Integer>> streams = new HashSet<>();
    private boolean recording;
    private boolean timingAlone;
    private long dropped;

    KernelLedger(@Nullable Timeline timeline) {
        this.timeline = timeline;
    }

    synchronized void setRecording(boolean on) {
        recording = on;
    }

    /** Whether tracing lengthened a kernel, and none can be waiting for another stream's. */
    synchronized boolean wantsKernelsAlone() {
        return streams.size() == 1
                && kernels.entrySet().stream()
                        .anyMatch(kernel -> kernel.getKey().grid().stream()
                                                .mapToDouble(side -> side)
                                                .reduce(1, (a, b) -> a * b)
                                        * NANOS_A_BLOCK
                                        * (double) kernel.getValue().count
                                > FELT_SHARE * (double) kernel.getValue().nanos);
    }

    /** Takes the kernels that come from here on only for their times. */
    synchronized void timeAlone() {
        timingAlone = true;
    }

    /** A kernel that runs alone is 2 us longer for that, so the shorter of its two times is the truer. */
    synchronized void keepShorterTimes() {
        timingAlone = false;
        alone.forEach((launch, second) -> {
            Sum first = requireNonNull(kernels.get(launch));
            long excess = Math.max(
                    0, first.nanos - Math.round((double) second.nanos / (double) second.count * (double) first.count));
            first.nanos -= excess;
            tally.add(Quantity.KERNEL_NANOS, (double) -excess);
            tally.add(Quantity.REGISTER_NANOS, (double) -excess * launch.registers());
        });
        alone.clear();
    }

    /** The profiler's own waits are recorded like the benchmark's. */
    synchronized void discountSynchronisations(int own) {
        tally.add(Quantity.SYNCHRONISATIONS, recording ? -Math.min(own, tally.amount(Quantity.SYNCHRONISATIONS)) : 0);
    }

    @Override
    public synchronized void kernel(ActivityStream.Launch launch, int stream, long start, long end) {
        if (timingAlone && kernels.containsKey(launch)) {
            alone.computeIfAbsent(launch, _ -> new Sum()).add(end - start);
        }
        if (recording) {
            if (streams.size() < 2) {
                streams.add(List.of(launch.device(), stream));
            }
            boolean room = kernels.size() < MOST_ROWS || kernels.containsKey(launch);
            kernels.computeIfAbsent(room ? launch : OTHER_LAUNCHES, _ -> new Sum())
                    .add(end - start);
            tally.add(Quantity.LAUNCHES, 1);
            tally.add(Quantity.KERNEL_NANOS, (double) (end - start));
            tally.add(Quantity.REGISTER_NANOS, (double) (end - start) * launch.registers());
            if (timeline != null) {
                timeline.span(launch.name(), "GPU " + launch.device() + ", stream " + stream, start, end);
            }
        }
    }

    @Override
    public synchronized void copy(Quantity direction, long bytes, boolean pageable, int stream, long start, long end) {
        if (recording) {
            tally.add(direction, (double) bytes);
            tally.add(Quantity.COPIES, 1);
            tally.add(Quantity.PAGEABLE_COPIES, pageable ? 1 : 0);
            // Only a copy can come without its times.
            if (timeline != null && end != 0) {
                timeline.span(
                        direction.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", " + bytes + " B",
                        "Copies, stream " + stream,
                        start,
                        end);
            }
        }
    }

    @Override
    public synchronized void synchronisation() {
        tally.add(Quantity.SYNCHRONISATIONS, recording ? 1 : 0);
    }

    @Override
    public synchronized void allocation(long bytes) {
        if (recording) {
            tally.add(Quantity.ALLOCATIONS, 1);
            tally.add(Quantity.ALLOCATED_BYTES, (double) bytes);
        }
    }

    @Override
    public synchronized void range(String name, long start, long end) {
        if (recording) {
            ranges.computeIfAbsent(
                            ranges.size() < MOST_ROWS || ranges.containsKey(name) ? name : OTHERS, _ -> new Sum())
                    .add(end - start);
            if (timeline != null) {
                timeline.span(name, "NVTX", start, end);
            }
        }
    }

    @Override
    public synchronized void dropped(long records) {
        dropped += recording ? records : 0;
    }

    /** Its counts are withheld if any record is missing. */
    synchronized Tally tally() {
        if (dropped > 0) {
            tally.withholdWork(new Reason.DroppedRecords(dropped));
        }
        return tally;
    }

    /** For each operation, with the longest first. */
    synchronized List<Tables.Kernel> kernels(
            double operations,
            IntFunction<Occupancy.Room> rooms,
            Function<ActivityStream.Launch, OptionalInt> localBytes,
            Function<String, Optional<Tables.Code>> code) {
        double total = tally.amount(Quantity.KERNEL_NANOS);
        return kernels.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
                .limit(MOST_IN_SIDE_FILE)
                .map(entry -> new Tables.Kernel(
                        KernelNames.readable(entry.getKey().name()),
                        entry.getValue().count / operations,
                        entry.getValue().nanos / operations,
                        100 * entry.getValue().nanos / total,
                        entry.getKey().equals(OTHER_LAUNCHES)
                                ? null
                                : shape(
                                        entry.getKey(),
                                        rooms.apply(entry.getKey().device()),
                                        localBytes.apply(entry.getKey())),
                        code.apply(entry.getKey().name()).orElse(null)))
                .toList();
    }

    private static Tables.Shape shape(ActivityStream.Launch launch, Occupancy.Room room, OptionalInt localBytes) {
        var occupancy = Occupancy.of(
                room.carvedOut(launch.carveoutBytes()),
                launch.block().stream().reduce(1, Math::multiplyExact),
                launch.registers(),
                launch.sharedBytes());
        return new Tables.Shape(
                launch.grid(),
                launch.block(),
                launch.registers(),
                launch.sharedBytes(),
                occupancy.percent(),
                occupancy.limiter(),
                localBytes.isPresent() ? localBytes.getAsInt() : null);
    }

    synchronized List<Tables.Range> ranges(double operations) {
        return ranges.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
                .limit(MOST_IN_SIDE_FILE)
                .map(entry -> new Tables.Range(
                        entry.getKey(), entry.getValue().count / operations, entry.getValue().nanos / operations))
                .toList();
    }

    /** How many rows there are, of which {@link #kernels} gives the longest. */
    synchronized int shapes() {
        return kernels.size();
    }
}
