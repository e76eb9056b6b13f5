package io.github.warptally.nvidia.hotspots;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.Passes;
import io.github.warptally.counting.UntimedProfiling;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.nvidia.cupti.Cupti;
import io.github.warptally.nvidia.cupti.ResourceEvents;
import io.github.warptally.nvidia.driver.OtherApi;
import io.github.warptally.nvidia.driver.WorkerContext;
import io.github.warptally.sidefile.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** PC sampling in the untimed JVM. It gives lines and no numbers. */
public record PcSampling(String cupti, String chip) implements UntimedProfiling {
    private static final int PASSES = 5;

    @Override
    public Selection selection() {
        return Selection.NOTHING;
    }

    @Override
    public Passes open() {
        var context = new WorkerContext(List.of(), chip);
        Cupti.load(Path.of(cupti));
        return new Sampling(context);
    }

    private static final class Sampling implements Passes {
        private final WorkerContext context;
        private final Map<Long, PcSampler> samplers = new ConcurrentHashMap<>();
        private final Cubins cubins;
        private @Nullable PcSampler sampler;
        private @Nullable Reason fault;
        private List<Gpu> gpus = List.of();
        private volatile boolean measured;

        Sampling(WorkerContext context) {
            this.context = context;
            var events = new ResourceEvents();
            events.keepInformed(context);
            events.onContextCreated(this::enable);
            cubins = new Cubins(events);
        }

        /** CUPTI cannot place the samples of a kernel that went into a graph before its sampler was enabled. */
        private void enable(long newContext) {
            try {
                samplers.put(newContext, new PcSampler(newContext));
            } catch (CounterException e) {
                // It is tried again, and reported, if the workers use this context.
                samplers.remove(newContext);
            }
        }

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
            context.noteWorker();
        }

        @Override
        public void start() {
            guarded(PcSampler::start);
        }

        @Override
        public Tally stop() {
            guarded(PcSampler::stop);
            return new Tally();
        }

        private synchronized void guarded(Consumer<PcSampler> step) {
            try {
                if (measured && fault == null) {
                    gpus = context.settle();
                    sampler = sampler != null
                            ? sampler
                            : samplers.computeIfAbsent(context.context().address(), PcSampler::new);
                    step.accept(sampler);
                }
            } catch (CounterException e) {
                fault = e.reason();
            }
        }

        @Override
        public synchronized UntimedResults results(List<Tally> passes) {
            if (passes.getFirst().figure(Metric.WARPS) instanceof Figure.Withheld(Reason reason)) {
                fault = fault != null ? fault : reason;
            }
            if (fault != null) {
                throw new CounterException(fault);
            }
            if (requireNonNull(sampler).samples().isEmpty()) {
                OtherApi.whyUnseen().ifPresent(reason -> {
                    throw new CounterException(reason);
                });
            }
            var hot = new HotLines(requireNonNull(sampler).samples(), cubins);
            List<String> lines = new ArrayList<>(hot.lines());
            if (sampler.unmapped() > 0) {
                lines.add(sampler.unmapped() + " further samples are in code that CUPTI cannot place.");
            }
            if (sampler.dropped() > 0) {
                lines.add("The hardware dropped " + sampler.dropped() + " further samples.");
            }
            return new UntimedResults(
                    List.of(), gpus, List.of(), OtherApi.notes(), lines, new Tables(null, null, hot.rows()));
        }
    }
}
