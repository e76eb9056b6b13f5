package io.github.warptally.jmh;

import io.github.warptally.amd.Amd;
import io.github.warptally.child.ChildJvm;
import io.github.warptally.child.Exchange;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Findings;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.FindCupti;
import io.github.warptally.nvidia.Nvidia;
import io.github.warptally.nvidia.RangeOrder;
import io.github.warptally.nvidia.Survey;
import io.github.warptally.nvidia.TraceOrder;
import io.github.warptally.papi.GpuOrder;
import io.github.warptally.papi.GpuVendor;
import io.github.warptally.papi.Papi;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
    /** It follows the unit in each of CUPTI's names, and is in none of ours. */
    private static final String CUPTI_MARK = "__";

    private static final String CHECK = "The check of the GPU";

    static GpuOptions parse(String text) {
        var line = new OptionLine(
                Kind.GPU_COUNTERS,
                text,
                List.of("metrics", "events", "device", "backend", "cupti", PAPI),
                GpuOptions::help);
        List<String> names = line.items("metrics");
        return new GpuOptions(
                line.metrics(
                        names.stream()
                                .filter(name -> !name.contains(CUPTI_MARK))
                                .toList(),
                        "gpu.",
                        Metric.COUNTED,
                        Metric.GROUPS),
                Stream.concat(names.stream().filter(name -> name.contains(CUPTI_MARK)), line.items("events").stream())
                        .distinct()
                        .toList(),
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
        var selection = new Selection(metrics.isEmpty() && events.isEmpty() ? Metric.SAMPLED : metrics, events);
        Survey survey;
        try {
            survey = probe(new TakeSurvey(cupti, devices, selection));
        } catch (CounterException e) {
            if (!e.getMessage().startsWith(Survey.NO_PERMISSION)) {
                throw e;
            }
            var order = new TraceOrder(probe(new FindCupti(cupti)), null, null, false);
            return new Programme(
                    new NoCounting(List.of("Only traced, in an untimed JVM. " + e.getMessage())),
                    (_, _) -> Optional.of(order));
        }
        // Further passes take seconds, so only a metric that was asked for by name gets them.
        Set<Metric> further = EnumSet.noneOf(Metric.class);
        metrics.stream()
                .filter(metric -> !survey.samples(metric) && RangeOrder.gives(metric))
                .forEach(further::add);
        Set<Metric> sampled = EnumSet.noneOf(Metric.class);
        selection.metrics().stream().filter(metric -> !further.contains(metric)).forEach(sampled::add);
        return new Programme(new GpuSampling.Order(survey, new Selection(sampled, List.of())), (_, report) -> {
            Set<Metric> wanted = EnumSet.copyOf(further);
            wanted.addAll(spoilt(report.findings()));
            String neighbour = report.findings().omissions().stream()
                    .map(Findings.Omission::reason)
                    .filter(GpuOptions::isNeighbour)
                    .findFirst()
                    .orElse(null);
            String chip = report.gpus().isEmpty()
                    ? survey.chip()
                    : report.gpus().getFirst().chip();
            return wanted.isEmpty() && events.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new RangeOrder(
                            survey.cupti().toString(),
                            chip,
                            devices,
                            new Selection(wanted, events),
                            neighbour,
                            report.findings().nanosADispatch()));
        });
    }

    /** What a fixture or a neighbour spoilt throughout, and a range around one context's calls can still count. */
    private static List<Metric> spoilt(Findings fork) {
        return fork.omissions().stream()
                .filter(omission -> omission.iterations() == fork.iterations()
                        && (omission.reason().equals(GpuSampling.INVOCATION_FIXTURE) || isNeighbour(omission.reason())))
                .flatMap(omission -> omission.metrics().stream().flatMap(label -> Metric.labelled(label).stream()))
                .filter(RangeOrder::gives)
                .toList();
    }

    private static boolean isNeighbour(String reason) {
        return reason.startsWith("Another process");
    }

    static <T extends Serializable> T probe(ChildJvm.Task<T> task) {
        return ChildJvm.probe(Map.of())
                .ask(task, Exchange.create(), CHECK, "Check it with nvidia-smi, or try another CUPTI with cupti=PATH.");
    }

    private Programme throughPapi(GpuVendor vendor) {
        Path library =
                Papi.find(papi).orElseThrow(() -> GpuOrder.noComponent("No PAPI: this machine", vendor.components()));
        var selection = new Selection(metrics.isEmpty() ? GpuOrder.metricsOf(vendor) : metrics, events);
        var order = new GpuOrder(library.toString(), vendor, selection);
        if (order.isEmpty()) {
            throw new CounterException(
                    "PAPI has no event for any of these metrics on this GPU. Choose others with metrics=.");
        }
        ChildJvm.probe(order.environment())
                .ask(new GpuOrder.Trial(order), Exchange.create(), CHECK, "Try another PAPI with papi=PATH.");
        return Programme.untimedOnly(_ -> order);
    }

    record TakeSurvey(@Nullable String cupti, List<Integer> devices, Selection selection)
            implements ChildJvm.Task<Survey> {
        @Override
        public Survey answer() {
            return Survey.take(cupti == null ? null : Path.of(cupti), devices, selection);
        }
    }

    private static String help() {
        return """
                  metrics=NAME,...  metrics with or without 'gpu.', the groups memory, compute, stalls and all, and
                                    CUPTI's own names (default: those up to gpu.energy)
                  device=N,...      the GPUs to count, as CUDA or ROCm numbers them (default: those that the benchmark uses)
                  backend=NAME      cupti or papi (default: cupti on NVIDIA, papi on AMD)
                  events=NAME,...   with PAPI, its own events beside the metrics
                  cupti=PATH        libcupti.so, its folder, or a toolkit's root (default: the newest that suits the driver)
                  papi=PATH         libpapi.so, its folder or its prefix (default: the first that is found)
                  help              this text

                Metrics:
                """ + OptionLine.describe(Metric.COUNTED);
    }
}
