package io.github.warptally.jmh;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.nvidia.NvidiaCounters;
import io.github.warptally.nvidia.Survey;
import io.github.warptally.window.HookInserter;
import io.github.warptally.window.Window;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;

/** Samples NVIDIA's counters during each iteration of a timed fork. */
final class GpuSampling implements ForkCounting {
    record Order(Survey survey, Selection selection) implements ForkCounting.Order {
        @Override
        public ForkCounting start(Instrumentation instrumentation) {
            HookInserter.install(instrumentation, HookInserter.Hooks.WINDOW);
            return new GpuSampling(new NvidiaCounters(survey, selection.metrics()));
        }
    }

    static final String INVOCATION_FIXTURE =
            "A Level.Invocation fixture runs between the operations, and sampling cannot tell its work from the benchmark's. Move it to Level.Iteration to get these too.";

    private static final List<Quantity> COUNTED_WITHOUT_KERNELS = List.of(
            Quantity.DRAM_READ_BYTES,
            Quantity.DRAM_WRITE_BYTES,
            Quantity.L2_BYTES,
            Quantity.PCIE_IN_BYTES,
            Quantity.PCIE_OUT_BYTES,
            Quantity.MILLIJOULES);

    private final NvidiaCounters counters;
    private @Nullable Window window;

    private GpuSampling(NvidiaCounters counters) {
        this.counters = counters;
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        counters.awaitFirstLook();
        window = Window.prepare(Window.Layer.DEVICE, counters, benchmark);
    }

    @Override
    public Tally afterIteration(IterationResult iteration) {
        Tally tally = requireNonNull(window).finish(iteration);
        if (window.hadInvocationFixtures() && tally.amount(Quantity.DISPATCHES) == 0) {
            // Neither launched a kernel, but either may have copied.
            COUNTED_WITHOUT_KERNELS.forEach(quantity -> tally.withhold(quantity, INVOCATION_FIXTURE));
        } else if (window.hadInvocationFixtures()) {
            tally.withholdWork(INVOCATION_FIXTURE);
        }
        return tally;
    }

    @Override
    public void close() {
        counters.close();
    }

    @Override
    public List<Gpu> gpus() {
        return counters.gpus();
    }

    @Override
    public Optional<String> refusal() {
        return counters.refusal();
    }
}
