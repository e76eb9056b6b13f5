package io.github.warptally.nvidia.range;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.diagnosis.Symptoms;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.metric.Unit;
import io.github.warptally.nvidia.driver.OtherApi;
import io.github.warptally.nvidia.driver.WorkerContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts batch after batch of counters, with an iteration for each pass. No fault here stops the benchmark. */
final class RangePasses implements Passes {
    /** Atomics and polling make a few instructions differ between runs of the same work. */
    private static final double SAME_WORK = 0.01;

    /** A pass writes 256 KB of its own on the H100, which is 1 % of this. */
    private static final double LEAST_WRITTEN_BYTES = 26e6;

    /** Half-precision FMAs are real work once they are half of all instructions. */
    private static final int HALF_A_WARP = 16;

    private static final Pattern GROWS_WITH_OPERATIONS = Pattern.compile(".*\\.(sum|avg|min|max)");

    private final String chip;
    private final Selection selection;
    private final WorkerContext context;
    private final RangePlan plan;
    /** For each pass, its batch. */
    private final List<Integer> batchOfPass = new ArrayList<>();

    private final Map<Integer, Map<String, Double>> values = new HashMap<>();
    private final Map<Integer, Reason> faults = new HashMap<>();
    private final Map<Integer, Reason> neighbours = new HashMap<>();
    private List<Gpu> gpus = List.of();
    private @Nullable RangeProfiler profiler;
    private volatile int pass = WARM_UP;

    RangePasses(String chip, Selection selection, RangePlan plan, WorkerContext context, @Nullable Reason neighbour) {
        this.chip = chip;
        this.selection = selection;
        this.context = context;
        this.plan = plan;
        for (int batch = 0; batch < plan.batches().size(); batch++) {
            if (neighbour != null) {
                neighbours.put(batch, neighbour);
            }
            batchOfPass.addAll(Collections.nCopies(plan.batches().get(batch).passes(), batch));
        }
        // A batch of several passes has its anchor in only one of them, so others are needed to compare it with.
        if (plan.batches().size() < 3 && batchOfPass.size() > plan.batches().size()) {
            while (plan.batches().size() < 3) {
                batchOfPass.add(plan.batches().size());
                plan.batches().add(new RangePlan.Batch(List.of(RangeEvents.ANCHOR), 1));
            }
        }
    }

    @Override
    public int count() {
        return batchOfPass.size();
    }

    @Override
    public void select(int next) {
        pass = next;
    }

    @Override
    public void noteWorker() {
        context.noteWorker();
    }

    @Override
    public synchronized void start() {
        guarded(batch -> {
            if (profiler == null) {
                profiler = new RangeProfiler(
                        chip, context.context(), plan.batches().get(batch).counters());
            }
            profiler.startPass();
        });
    }

    @Override
    public synchronized Tally stop() {
        guarded(batch -> {
            context.objection().ifPresent(objection -> neighbours.put(batch, objection));
            requireNonNull(profiler).endPass().ifPresent(counted -> {
                values.put(batch, counted);
                release();
            });
        });
        return new Tally();
    }

    private void guarded(IntConsumer step) {
        if (pass == WARM_UP || faults.containsKey(batchOfPass.get(pass))) {
            return;
        }
        try {
            gpus = context.settle();
            step.accept(batchOfPass.get(pass));
        } catch (CounterException e) {
            faults.put(batchOfPass.get(pass), e.reason());
            release();
        }
    }

    private void release() {
        if (profiler != null) {
            profiler.close();
            profiler = null;
        }
    }

    @Override
    public synchronized UntimedResults results(List<Tally> passes) {
        DoubleSummaryStatistics anchors = values.keySet().stream()
                .mapToDouble(batch -> value(batch, RangeEvents.ANCHOR)
                        / operations(batch, passes).getAverage())
                .summaryStatistics();
        boolean steady = !(anchors.getMax() > anchors.getMin() * (1 + SAME_WORK));
        List<Reading> readings = new ArrayList<>();
        for (Metric metric : selection.metrics()) {
            Tally tally = tally(plan.placeOf(metric), plan.eventsOf(metric), passes, steady);
            readings.add(new Reading(metric.label(), metric.unit(), tally.figure(metric)));
        }
        for (String name : selection.events()) {
            String counter = plan.placeOf(name).isPresent() ? plan.counterOf(name) : name;
            Tally tally = tally(plan.placeOf(name), List.of(Event.of(counter)), passes, steady);
            Figure figure = tally.figure(counter);
            boolean perOperation = GROWS_WITH_OPERATIONS.matcher(counter).matches();
            readings.add(new Reading(
                    name,
                    perOperation ? Unit.COUNT : counter.contains(".pct") ? Unit.PERCENT : Unit.RATIO,
                    perOperation || figure instanceof Figure.Withheld
                            ? figure
                            : new Figure.Shown(value(plan.placeOf(name).orElseThrow(), counter))));
        }
        List<String> notes = new ArrayList<>(Symptoms.of(readings, anchors.getAverage()));
        if (anchors.getMax() > 0) {
            notes.addAll(OtherApi.notes());
        }
        return new UntimedResults(
                readings, gpus, List.of("Further GPU counters: " + count() + " passes in an untimed JVM"), notes);
    }

    private Tally tally(OptionalInt place, List<Event> events, List<Tally> passes, boolean steady) {
        if (place.isEmpty()) {
            return Tally.withheld(new Reason.NoCounter(chip));
        }
        int batch = place.getAsInt();
        if (!values.containsKey(batch)) {
            return Tally.withheld(faults.getOrDefault(batch, Obstacle.MORE_PASSES));
        }
        Optional<Reason> unseen = value(batch, RangeEvents.ANCHOR) == 0 ? OtherApi.whyUnseen() : Optional.empty();
        if (unseen.isPresent()) {
            return Tally.withheld(unseen.get());
        }
        DoubleSummaryStatistics operations = operations(batch, passes);
        if (operations.getCount() > 1
                && (!steady || operations.getMin() != operations.getMax())
                && !Double.isNaN(operations.getSum())) {
            return Tally.withheld(Obstacle.WORK_DIFFERS);
        }
        var tally = new Tally();
        tally.add(passes.get(batchOfPass.indexOf(batch)));
        for (Event event : events) {
            tally.add(event, value(batch, event.name()));
            if (neighbours.containsKey(batch) && RangeEvents.isShared(event.name())) {
                tally.withhold(event, requireNonNull(neighbours.get(batch)));
            } else if (event.quantities().contains(Quantity.DRAM_WRITE_BYTES)
                    && value(batch, event.name()) < LEAST_WRITTEN_BYTES) {
                tally.withhold(event, Obstacle.TOO_LITTLE_WRITTEN);
            } else if (RangeEvents.patchesCode(event.name())
                    && value(batch, RangeEvents.PATCHED_ANCHOR) < (1 - SAME_WORK) * value(batch, RangeEvents.ANCHOR)) {
                tally.withhold(event, Obstacle.UNPATCHED);
            } else if (RangeEvents.countsConstantLoads(event)
                    && value(batch, event.name()) > 0
                    && value(batch, event.name()) < HALF_A_WARP * value(batch, RangeEvents.ANCHOR)) {
                tally.withhold(event, Obstacle.CONSTANT_LOADS);
            } else if (!Double.isFinite(value(batch, event.name()))) {
                tally.withhold(event, Obstacle.NO_VALUE);
            }
        }
        return tally;
    }

    private double value(int batch, String counter) {
        return requireNonNull(requireNonNull(values.get(batch)).get(counter));
    }

    private DoubleSummaryStatistics operations(int batch, List<Tally> passes) {
        return IntStream.range(0, count())
                .filter(i -> batchOfPass.get(i) == batch)
                .mapToDouble(i -> passes.get(i).amount(Quantity.OPERATIONS))
                .summaryStatistics();
    }
}
