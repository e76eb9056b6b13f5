package io.github.warptally.recorder.options;

import io.github.warptally.amd.Amd;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.Nvidia;
import io.github.warptally.nvidia.cupti.FindCupti;
import io.github.warptally.nvidia.range.RangeProfiling;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.nvidia.trace.KernelTracing;
import io.github.warptally.papi.GpuVendor;
import io.github.warptally.papi.Papi;
import io.github.warptally.papi.PapiGpuProfiling;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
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
        @Nullable String papi,
        boolean sudo,
        DiagnosisEffort effort)
        implements ProfilerOptions {
    private static final String PAPI = "papi";
    /** It follows the unit in each of CUPTI's names, and is in none of ours. */
    private static final String CUPTI_MARK = "__";

    static GpuOptions parse(String text, Path workingFolder) {
        var line = new OptionLine(
                ProfilerKind.GPU_COUNTERS,
                text,
                List.of("metrics", "events", "device", "backend", "cupti", PAPI, "sudo", "diagnose"),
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
                line.path("cupti", workingFolder),
                line.path(PAPI, workingFolder),
                line.flag("sudo"),
                line.text("diagnose") == null
                        ? DiagnosisEffort.CHEAP
                        : line.flag("diagnose") ? DiagnosisEffort.FULL : DiagnosisEffort.NONE);
    }

    private static int device(String index) {
        if (!index.matches("[0-9]{1,4}")) {
            throw new CounterException(
                    "The option 'device' takes CUDA's device numbers or ROCm's, such as 0 or 0,1, not '" + index
                            + "'.");
        }
        return Integer.parseInt(index);
    }

    @Override
    public Selection selection() {
        return new Selection(isDefault() ? Metric.SAMPLED : metrics, events);
    }

    private boolean isDefault() {
        return metrics.isEmpty() && events.isEmpty();
    }

    @Override
    public CountingPlan plan(MachineTrials machine) {
        boolean amd = Amd.isTheVendor();
        if (backend == null ? amd : backend.equals(PAPI)) {
            return throughPapi(machine, amd ? Amd.of(devices) : new Nvidia(devices));
        }
        var source = new MachineTrials.Source(new NvidiaCounters.Setup(cupti, devices, selection()), sudo);
        try {
            return sampling(source, machine.survey(source)).diagnosing(effort);
        } catch (CounterException e) {
            if (!(e.reason() instanceof Reason.NoPermission)) {
                throw e;
            }
            if (!isDefault()) {
                return CountingPlan.withheld(selection(), e.reason());
            }
            return CountingPlan.untimed(
                    List.of("Only traced, in an untimed JVM. " + e.getMessage()),
                    CountingPlan.FollowUp.always(
                            new KernelTracing(machine.probeCupti(new FindCupti(cupti)), null, null, false, false)));
        }
    }

    private CountingPlan sampling(MachineTrials.Source source, Survey survey) {
        // Further passes take seconds, so only a metric that was asked for by name gets them.
        Set<Metric> further = EnumSet.noneOf(Metric.class);
        metrics.stream()
                .filter(metric -> !survey.samples(metric) && RangeProfiling.gives(metric))
                .forEach(further::add);
        Set<Metric> sampled = EnumSet.noneOf(Metric.class);
        selection().metrics().stream()
                .filter(metric -> !further.contains(metric))
                .forEach(sampled::add);
        return CountingPlan.timed(new Selection(sampled, List.of()), source, false, (_, fork, gpus) -> {
            Set<Metric> wanted = EnumSet.copyOf(further);
            wanted.addAll(spoilt(fork));
            Reason neighbour = fork.omissions().stream()
                    .map(Findings.Omission::reason)
                    .filter(Reason.Neighbour.class::isInstance)
                    .findFirst()
                    .orElse(null);
            return wanted.isEmpty() && events.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new RangeProfiling(
                            survey.cupti().toString(),
                            gpus.isEmpty() ? survey.chip() : gpus.getFirst().chip(),
                            devices,
                            new Selection(wanted, events),
                            neighbour,
                            fork.nanosADispatch()));
        });
    }

    /** What a fixture or a neighbour spoilt throughout, and a range around one context's calls can still count. */
    private static List<Metric> spoilt(Findings fork) {
        return fork.omissions().stream()
                .filter(omission -> omission.iterations() == fork.iterations()
                        && (omission.reason() == Obstacle.INVOCATION_FIXTURE
                                || omission.reason() instanceof Reason.Neighbour))
                .flatMap(omission -> omission.metrics().stream().flatMap(label -> Metric.labelled(label).stream()))
                .filter(RangeProfiling::gives)
                .toList();
    }

    private CountingPlan throughPapi(MachineTrials machine, GpuVendor vendor) {
        if (sudo) {
            throw new CounterException(
                    "PAPI counts a GPU from inside the benchmark's JVM, which never runs as root. Leave out sudo=true.");
        }
        Path library = Papi.find(papi)
                .orElseThrow(() -> PapiGpuProfiling.noComponent("No PAPI: this machine", vendor.components()));
        var selection = new Selection(metrics.isEmpty() ? PapiGpuProfiling.metricsOf(vendor) : metrics, events);
        var profiling = new PapiGpuProfiling(library.toString(), vendor, selection);
        if (profiling.isEmpty()) {
            throw new CounterException(
                    "PAPI has no event for any of these metrics on this GPU. Choose others with metrics=.");
        }
        machine.probe(
                new PapiGpuProfiling.Trial(profiling), profiling.environment(), "Try another PAPI with papi=PATH.");
        return CountingPlan.untimed(List.of(), CountingPlan.FollowUp.always(profiling));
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
                  sudo=true         sample as root, through 'sudo -n'; the benchmark stays as it is
                  diagnose=BOOLEAN  read the further counters that name the bottleneck (default: if that adds under 2 s, and not in ab)
                  help              this text

                Metrics:
                """ + OptionLine.describe(Metric.COUNTED);
    }
}
