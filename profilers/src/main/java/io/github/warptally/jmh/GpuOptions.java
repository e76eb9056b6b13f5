package io.github.warptally.jmh;

import io.github.warptally.amd.Amd;
import io.github.warptally.child.ChildJvm;
import io.github.warptally.child.Exchange;
import io.github.warptally.counter.CounterException;
import io.github.warptally.counter.Metric;
import io.github.warptally.counter.Selection;
import io.github.warptally.nvidia.Nvidia;
import io.github.warptally.nvidia.Survey;
import io.github.warptally.papi.GpuOrder;
import io.github.warptally.papi.GpuVendor;
import io.github.warptally.papi.Papi;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code -prof gpu-counters}.
 *
 * @param metrics none for all that the backend has
 * @param devices none for those that the benchmark uses
 */
record GpuOptions(
        Set<Metric> metrics,
        List<String> events,
        List<Integer> devices,
        @Nullable String backend,
        @Nullable String cupti,
        @Nullable String papi) {
    private static final String PAPI = "papi";
    private static final String CHECK = "The check of the GPU";

    static GpuOptions parse(String text) {
        var line = new OptionLine(
                Kind.GPU_COUNTERS,
                text,
                List.of("metrics", "events", "device", "backend", "cupti", PAPI),
                GpuOptions::help);
        return new GpuOptions(
                line.metrics("gpu.", Metric.SAMPLED),
                line.items("events"),
                line.items("device").stream().map(GpuOptions::device).distinct().toList(),
                line.oneOf("backend", "cupti", PAPI).orElse(null),
                line.text("cupti"),
                line.text(PAPI));
    }

    private static int device(String index) {
        if (!index.matches("[0-9]{1,4}")) {
            throw new CounterException(
                    "The option 'device' takes CUDA's device numbers or ROCm's, such as 0 or 0,1, not '" + index
                            + "'.");
        }
        return Integer.parseInt(index);
    }

    /** Checks the machine in a JVM of its own, before any benchmark runs, so that the host never holds the GPU. */
    Programme prepare() {
        boolean amd = Amd.isTheVendor();
        if (backend == null ? amd : backend.equals(PAPI)) {
            return throughPapi(amd ? Amd.of(devices) : new Nvidia(devices));
        }
        if (!events.isEmpty()) {
            throw new CounterException("events= names PAPI's events. Add backend=papi.");
        }
        var selection = new Selection(metrics.isEmpty() ? Metric.SAMPLED : metrics, List.of());
        Survey survey = ChildJvm.probe(Map.of())
                .ask(
                        new TakeSurvey(cupti, devices, selection.metrics()),
                        Exchange.create(),
                        CHECK,
                        "Check it with nvidia-smi, or try another CUPTI with cupti=PATH.");
        return new Programme(new GpuSampling.Order(survey, selection), null);
    }

    private Programme throughPapi(GpuVendor vendor) {
        Path library =
                Papi.find(papi).orElseThrow(() -> GpuOrder.noComponent("No PAPI: this machine", vendor.components()));
        var selection = new Selection(metrics.isEmpty() ? GpuOrder.metricsOf(vendor) : metrics, events);
        var order = new GpuOrder(library.toString(), vendor, selection);
        if (order.passes() == 0) {
            throw new CounterException(
                    "PAPI has no event for any of these metrics on this GPU. Choose others with metrics=.");
        }
        ChildJvm.probe(order.environment())
                .ask(new GpuOrder.Trial(order), Exchange.create(), CHECK, "Try another PAPI with papi=PATH.");
        return new Programme(new NoCounting(), new Programme.Untimed(order, selection));
    }

    private record TakeSurvey(@Nullable String cupti, List<Integer> devices, Set<Metric> metrics)
            implements ChildJvm.Task<Survey> {
        @Override
        public Survey answer() {
            return Survey.take(cupti == null ? null : Path.of(cupti), devices, metrics);
        }
    }

    private static String help() {
        return """
                  metrics=NAME,...  the metrics to count, with or without 'gpu.' (default: all)
                  device=N,...      the GPUs to count, as CUDA or ROCm numbers them (default: those that the benchmark uses)
                  backend=NAME      cupti or papi (default: cupti on NVIDIA, papi on AMD)
                  events=NAME,...   with PAPI, its own events beside the metrics
                  cupti=PATH        libcupti.so, its folder, or a toolkit's root (default: the newest that suits the driver)
                  papi=PATH         libpapi.so, its folder or its prefix (default: the first that is found)
                  help              this text

                Metrics:
                """ + OptionLine.describe(Metric.SAMPLED);
    }
}
