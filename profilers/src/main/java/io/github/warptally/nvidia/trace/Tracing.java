package io.github.warptally.nvidia.trace;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.nvidia.cupti.ResourceEvents;
import io.github.warptally.nvidia.driver.Context;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.OtherApi;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.sidefile.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records the kernels, copies and ranges of a few passes. */
final class Tracing implements Passes {
    /** One more follows them, in which kernels of many small blocks are timed alone. */
    private static final int PASSES = 3;

    private final KernelTracing profiling;
    private final Timeline timeline = new Timeline();
    private final KernelLedger ledger;
    private final Cubins cubins = new Cubins(new ResourceEvents());
    private final ActivityStream stream;
    private final Set<Context> contexts = ConcurrentHashMap.newKeySet();
    private final Set<Integer> devices = ConcurrentHashMap.newKeySet();
    private final List<CounterTracks> tracks = new ArrayList<>();
    private final List<String> trackFaults = new ArrayList<>();
    private volatile int pass = WARM_UP;
    private long startNanos;
    private long passNanos;

    Tracing(KernelTracing profiling) {
        this.profiling = profiling;
        ledger = new KernelLedger(profiling.timeline() == null ? null : timeline);
        stream = new ActivityStream(ledger);
    }

    @Override
    public int count() {
        return PASSES + 1;
    }

    @Override
    public void select(int next) {
        pass = next;
    }

    @Override
    public void noteWorker() {
        Context.current().or(Context::openPrimary).ifPresent(context -> {
            contexts.add(context);
            devices.add(context.device());
        });
    }

    @Override
    public synchronized void start() {
        cut(pass != WARM_UP && pass < PASSES);
        if (pass == PASSES && ledger.wantsKernelsAlone()) {
            stream.serialise();
            ledger.timeAlone();
        }
        if (pass == 0 && profiling.sampled() != null) {
            profiling.sampled().devices().forEach(this::track);
        }
        startNanos = System.nanoTime();
    }

    @Override
    public synchronized Tally stop() {
        cut(false);
        passNanos = System.nanoTime() - startNanos;
        if (pass == WARM_UP) {
            OtherApi.look();
        }
        if (pass == PASSES - 1) {
            tracks.forEach(CounterTracks::close);
        }
        return new Tally();
    }

    private void cut(boolean recordFromHere) {
        contexts.forEach(Context::drain);
        stream.flush();
        ledger.discountSynchronisations(contexts.size());
        contexts.clear();
        ledger.setRecording(recordFromHere);
    }

    private void track(Survey.Device device) {
        try {
            if (device instanceof Survey.Countable countable
                    && devices.contains(Driver.device(countable.gpu().index()))) {
                tracks.add(new CounterTracks(countable, passNanos, timeline));
            }
        } catch (CounterException e) {
            trackFaults.add(e.getMessage());
        }
    }

    @Override
    public synchronized UntimedResults results(List<Tally> passes) {
        ledger.keepShorterTimes();
        Tally tally = ledger.tally();
        if (tally.amount(Quantity.LAUNCHES) == 0
                && (devices.isEmpty() || OtherApi.whyUnseen().isPresent())) {
            tally.withholdWork(OtherApi.whyNoContext());
        }
        passes.stream().limit(PASSES).forEach(tally::add);
        List<Reading> readings = profiling.selection().readings(tally);
        double operations = tally.amount(Quantity.OPERATIONS);
        if (Double.isNaN(operations)) {
            return new UntimedResults(readings, List.of(), List.of(), List.of());
        }
        Map<Integer, LocalMemory> local = new HashMap<>();
        List<Tables.Kernel> kernels = ledger.kernels(
                operations,
                device -> Occupancy.Room.of(Driver.device(device)),
                launch -> local.computeIfAbsent(launch.device(), device -> new LocalMemory(cubins, device))
                        .bytes(launch.name()),
                new MachineCode(cubins, profiling.sass())::of);
        List<Tables.Range> ranges = ledger.ranges(operations);
        List<String> lines = new ArrayList<>(
                kernels.isEmpty()
                        ? List.of("CUPTI saw no kernel. It sees CUDA's, and none of OpenCL or Vulkan.")
                        : profiling.table() ? KernelTable.lines(kernels, ledger.shapes(), ranges) : List.of());
        if (profiling.timeline() != null) {
            lines.add(timeline.save(Path.of(profiling.timeline())));
            tracks.forEach(track -> track.fault().ifPresent(trackFaults::add));
            trackFaults.forEach(fault -> lines.add("Its counter tracks are not whole. " + fault));
        }
        return new UntimedResults(
                readings, List.of(), List.of(), OtherApi.notes(), lines, new Tables(kernels, ranges, null));
    }
}
