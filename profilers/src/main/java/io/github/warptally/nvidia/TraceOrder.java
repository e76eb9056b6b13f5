package io.github.warptally.nvidia;

import io.github.warptally.counter.Metric;
import io.github.warptally.counter.Passes;
import io.github.warptally.counter.Quantity;
import io.github.warptally.counter.Selection;
import io.github.warptally.counter.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracing in the untimed JVM.
 *
 * @param timeline the file to write one to, if any
 * @param table whether the console gets the table of kernels
 */
public record TraceOrder(String cupti, @Nullable String timeline, boolean table) implements Passes.Order {
    private static final int PASSES = 3;

    @Override
    public Selection selection() {
        return new Selection(Metric.TRACED, List.of());
    }

    /** NVTX reports its ranges only to a library that is named so. */
    @Override
    public Map<String, String> environment() {
        return Map.of("NVTX_INJECTION64_PATH", cupti);
    }

    @Override
    public Passes open() {
        Driver.start();
        Cupti.load(Path.of(cupti));
        return new Tracing();
    }

    private final class Tracing implements Passes {
        private final KernelLedger ledger = new KernelLedger(timeline != null);
        private final Cubins cubins = new Cubins();
        private final ActivityStream stream = new ActivityStream(ledger);
        private final Set<Context> contexts = ConcurrentHashMap.newKeySet();
        private volatile boolean measured;

        @Override
        public int count() {
            return PASSES;
        }

        @Override
        public void select(int pass) {
            measured = pass != WARM_UP;
        }

        @Override
        public void noteWorker() {
            Context.current().or(Context::openPrimary).ifPresent(contexts::add);
        }

        @Override
        public void start(Duration patience) {
            cut(measured);
        }

        @Override
        public Tally stop(long startNanos, long endNanos) {
            cut(false);
            return new Tally();
        }

        private synchronized void cut(boolean recordFromHere) {
            contexts.forEach(Context::drain);
            contexts.clear();
            stream.flush();
            ledger.setRecording(recordFromHere);
        }

        @Override
        public Harvest harvest(List<Tally> passes) {
            Tally tally = ledger.tally();
            passes.forEach(tally::add);
            double operations = tally.amount(Quantity.OPERATIONS);

            if (Double.isNaN(operations)) {
                return new Harvest(selection().readings(tally), List.of(), List.of());
            }
            Map<Integer, LocalMemory> local = new HashMap<>();
            List<Map<Object, Object>> kernels = ledger.kernels(
                    operations,
                    device -> Occupancy.Room.of(Driver.device(device)),
                    launch -> local.computeIfAbsent(launch.device(), device -> new LocalMemory(cubins, device))
                            .bytes(launch.name()));
            List<Map<Object, Object>> ranges = ledger.ranges(operations);
            List<String> lines = new ArrayList<>(
                    kernels.isEmpty()
                            ? List.of("CUPTI saw no kernel. It sees CUDA's, and none of OpenCL or Vulkan.")
                            : table ? ledger.lines(kernels, ranges) : List.of());
            if (timeline != null) {
                try {
                    Files.writeString(Path.of(timeline), ledger.timeline());
                    lines.add("The timeline is in " + timeline + ".");
                } catch (IOException e) {
                    lines.add("The timeline cannot be written: " + e);
                }
            }
            return new Harvest(
                    selection().readings(tally),
                    List.of(),
                    List.of(),
                    lines,
                    Map.of("kernels", kernels, "ranges", ranges));
        }
    }
}
