package io.github.warptally.cpu;

import static java.util.Objects.requireNonNull;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.CounterSource;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Tally;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Counts on every thread of the JVM but warptally's own, while the workers are in their measured loops. */
public final class ProcessCounters implements CounterSource {
    private static final String SHARED_WITH_SAMPLER =
            "Without perf events, the threads that read the GPU's counters cannot be left out. Count the CPU in a run of its own.";

    private final CpuPlan plan;
    private final List<Generic> events;
    private final BooleanSupplier samplerRuns;
    private final Map<Generic, List<Meter>> meters = new EnumMap<>(Generic.class);
    /** The kernel takes milliseconds to switch an event on for its first user, and off after its last. */
    private final List<Meter> keptOpen = new ArrayList<>();

    private final double[] count = new double[1];
    private @Nullable String fault;

    /** The plan has no PAPI, which cannot follow threads as they start. */
    public ProcessCounters(CpuPlan plan, Set<Metric> metrics, BooleanSupplier samplerRuns) {
        this.plan = plan;
        this.samplerRuns = samplerRuns;
        events = Generic.behind(metrics).stream()
                .filter(generic -> !plan.missing().containsKey(generic.event()))
                .toList();
        if (plan.countsByPerf()) {
            events.stream()
                    .filter(Generic::isSoftware)
                    .forEach(generic ->
                            keptOpen.add(KernelMeter.group(generic).opener().get()));
        }
    }

    @Override
    public void noteWorker() {}

    @Override
    public synchronized void start(Duration patience) {
        closeAll();
        fault = !plan.countsByPerf() && samplerRuns.getAsBoolean() ? SHARED_WITH_SAMPLER : null;
        try {
            List<Integer> threads = plan.countsByPerf() ? threads() : List.of();
            for (Generic generic : events) {
                List<Meter> opened = meters.computeIfAbsent(generic, _ -> new ArrayList<>());
                threads.forEach(thread -> KernelMeter.open(generic, thread).ifPresent(opened::add));
                if (!plan.countsByPerf()) {
                    opened.add(new UsageMeter(generic, true));
                }
            }
            events.forEach(this::lap);
        } catch (CounterException e) {
            fault = e.getMessage();
        }
    }

    private static List<Integer> threads() {
        List<Integer> threads = new ArrayList<>();
        for (Path task : ToolkitSearch.glob(Path.of("/proc/self/task"), "*").toList()) {
            try {
                if (!Files.readString(task.resolve("comm"), StandardCharsets.ISO_8859_1)
                        .startsWith("warptally")) {
                    threads.add(Integer.parseInt(task.getFileName().toString()));
                }
            } catch (IOException ended) {
                // It has nothing more to count.
            }
        }
        return threads;
    }

    @Override
    public synchronized Tally stop(long startNanos, long endNanos) {
        var tally = new Tally();
        plan.missing().forEach(tally::withhold);
        try {
            for (Generic generic : fault == null ? events : List.<Generic>of()) {
                double sum = lap(generic);
                tally.add(generic.event(), sum);
                if (Double.isNaN(sum)) {
                    tally.withhold(generic.event(), WorkerCounters.NO_COUNTER);
                }
            }
        } catch (CounterException e) {
            fault = e.getMessage();
        }
        closeAll();
        if (fault != null) {
            tally.withholdWork(fault);
        }
        return tally;
    }

    private double lap(Generic generic) {
        double sum = 0;
        for (Meter meter : requireNonNull(meters.get(generic))) {
            meter.lap(count);
            sum += count[0];
        }
        return sum;
    }

    private void closeAll() {
        meters.values().forEach(opened -> opened.forEach(Meter::close));
        meters.clear();
    }
}
