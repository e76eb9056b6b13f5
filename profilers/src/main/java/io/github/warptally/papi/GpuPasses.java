package io.github.warptally.papi;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts one set of a GPU's events in each iteration. No fault here stops the benchmark. */
final class GpuPasses implements Passes {
    /** The cuda component keeps megabytes of scratch on the stack. */
    private static final long STACK_BYTES = 64L << 20;

    /** An event set belongs to one thread, and any worker may be the one that opens or closes the window. */
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Thread.ofPlatform()
            .name("warptally-papi")
            .stackSize(STACK_BYTES)
            .daemon()
            .factory());

    private final PapiGpuProfiling profiling;
    private final List<List<Event>> plan;
    /** They run on an idle GPU too. */
    private final Set<String> clocks;

    private final PapiGpuProfiling.Started started;
    private final GpuVendor.Link runtime;
    private final Set<Gpu> everCounted = new LinkedHashSet<>();
    private volatile int pass = WARM_UP;
    private Tally tally = new Tally();
    private List<Event> counting = List.of();
    private @Nullable EventSet set;
    private List<Gpu> devices = List.of();
    private List<String> names = List.of();
    private long[] before = new long[0];
    private long sinceNanos;
    private boolean sawWork;

    GpuPasses(PapiGpuProfiling profiling) {
        this.profiling = profiling;
        plan = profiling.plan();
        clocks = PassCounts.clocks(profiling.vendor().passes());
        runtime = profiling.vendor().runtime();
        started = onThread(profiling::start);
    }

    /** Throws unless the component takes an event. */
    PapiGpuProfiling.Started tryComponent() {
        return onThread(() -> {
            profiling.wake(
                    started,
                    profiling.vendor().earlyDevices().stream().findFirst().orElse(0));
            return started;
        });
    }

    @Override
    public int count() {
        return plan.size();
    }

    @Override
    public void select(int next) {
        pass = next;
    }

    @Override
    public void noteWorker() {
        runtime.noteWorker();
    }

    @Override
    public void start() {
        guarded(() -> {
            tally = new Tally();
            set = null;
            List<Gpu> gpus = runtime.settle();
            if (pass == WARM_UP) {
                return;
            }
            everCounted.addAll(gpus);
            devices = gpus;
            counting = plan.get(pass).stream()
                    .filter(event -> accepts(event, gpus))
                    .toList();
            if (!counting.isEmpty()) {
                names = counting.stream()
                        .flatMap(event -> spell(event, gpus).stream())
                        .distinct()
                        .toList();
                before = new long[names.size()];
                EventSet events = EventSet.of(names);
                set = events;
                events.start();
                if (PassCounts.countsTime(plan.get(pass))) {
                    sinceNanos = read(events);
                    Arrays.setAll(before, events::value);
                }
            }
        });
    }

    /** Returns when it read. Starting and stopping take too long to tell that of them. */
    private static long read(EventSet events) {
        long start = System.nanoTime();
        events.read();
        return start + (System.nanoTime() - start) / 2;
    }

    private boolean accepts(Event event, List<Gpu> gpus) {
        try {
            EventSet.of(spell(event, gpus)).close();
            return true;
        } catch (CounterException e) {
            tally.withhold(event, e.reason());
            return false;
        }
    }

    private List<String> spell(Event event, List<Gpu> gpus) {
        return gpus.stream()
                .map(gpu -> profiling.spell(started, event, gpu.index()))
                .distinct()
                .toList();
    }

    @Override
    public Tally stop() {
        guarded(() -> {
            runtime.settle();
            EventSet events = set;
            if (events == null) {
                return;
            }
            if (PassCounts.countsTime(plan.get(pass))) {
                long nanos = read(events) - sinceNanos;
                take(events);
                PassCounts.turnCyclesIntoTime(tally, plan.get(pass), (double) nanos * devices.size());
                events.stop();
            } else {
                events.stop();
                take(events);
            }
            closeSet();
            runtime.objection().ifPresent(tally::withholdWork);
        });
        return tally;
    }

    private void take(EventSet events) {
        for (Event event : counting) {
            for (String name : spell(event, devices)) {
                int position = names.indexOf(name);
                long value = events.value(position) - before[position];
                sawWork |= value > 0 && !clocks.contains(event.name());
                tally.add(event, (double) value);
                if (value < 0) {
                    tally.withhold(
                            event,
                            new Reason.Failure("PAPI gave " + event.name() + " no value. It may need several passes."));
                }
            }
        }
    }

    private void guarded(Runnable step) {
        onThread(() -> {
            try {
                step.run();
            } catch (CounterException e) {
                tally.add(Tally.withheld(e.reason()));
                closeSet();
            }
            return tally;
        });
    }

    private void closeSet() {
        if (set != null) {
            set.close();
            set = null;
        }
    }

    private <T> T onThread(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, thread).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof CounterException known ? known : e;
        }
    }

    @Override
    public UntimedResults results(List<Tally> passes) {
        List<Reading> readings = new ArrayList<>();
        // An event of the user's may well be zero, but a GPU that works launches warps.
        boolean dead = !sawWork
                && plan.stream()
                        .flatMap(List::stream)
                        .anyMatch(event -> !event.quantities().isEmpty());
        passes.stream()
                .filter(_ -> dead)
                .forEach(one -> one.withholdWork(new Reason.Failure(
                        "All counters read zero. " + profiling.vendor().whyZero())));
        Set<Metric> known = PapiGpuProfiling.allMetricsOf(profiling.vendor());
        for (Metric metric : profiling.selection().metrics()) {
            Tally source = known.contains(metric)
                    ? operation(passes, event -> event.serves(Set.of(metric)))
                    : Tally.withheld(Obstacle.NO_PAPI_EVENT);
            readings.addAll(new Selection(Set.of(metric), List.of()).readings(source));
        }
        Tally counts = operation(passes, event -> !event.quantities().isEmpty());
        // A sum that lacks one of its passes.
        profiling.vendor().passes().stream()
                .filter(one -> !plan.contains(one))
                .flatMap(List::stream)
                .forEach(event -> counts.withhold(event, Obstacle.NO_PAPI_EVENT));
        List<String> events = profiling.selection().events();
        for (int i = 0; i < events.size(); i++) {
            readings.addAll(new Selection(Set.of(), List.of(events.get(i)))
                    .readings(passes.get(plan.size() - events.size() + i)));
        }
        return new UntimedResults(
                        readings,
                        List.copyOf(everCounted),
                        List.of("GPU counters: " + started + ", in an untimed JVM"),
                        List.of())
                .with(counts);
    }

    private Tally operation(List<Tally> passes, Predicate<Event> wanted) {
        List<Integer> chosen = IntStream.range(0, plan.size())
                .filter(i -> plan.get(i).stream().anyMatch(wanted))
                .boxed()
                .toList();
        return PassCounts.ofOneOperation(
                chosen.stream().map(plan::get).toList(),
                chosen.stream().map(passes::get).toList());
    }
}
