package io.github.warptally.machine;

import io.github.warptally.amd.Amd;
import io.github.warptally.amd.AmdChecks;
import io.github.warptally.amd.AmdSelfCheck;
import io.github.warptally.child.ChildJvm;
import io.github.warptally.cpu.CpuChecks;
import io.github.warptally.cpu.PapiOffers;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Offer;
import io.github.warptally.nvidia.ChipOffers;
import io.github.warptally.nvidia.NvidiaChecks;
import io.github.warptally.nvidia.NvidiaSelfChecks;
import io.github.warptally.papi.Papi;
import io.github.warptally.papi.PapiGpuProfiling;
import io.github.warptally.selfcheck.SelfCheck;
import io.github.warptally.selfcheck.Verdict;
import io.github.warptally.selfcheck.VerdictStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This machine, with the libraries that the user named. Each vendor's code runs in a JVM of its own, side by side. */
public record Machine(@Nullable String cupti, @Nullable String papi) {
    static final String REPORT_IT = "Report it, with the file that this command writes.";

    /** Whether there is a GPU for the lessons to try. */
    public static boolean hasGpu() {
        return Amd.isTheVendor()
                || Stream.of("/dev/nvidiactl", "/dev/dxg").map(Path::of).anyMatch(Files::exists);
    }

    public List<Check> checks() {
        var nvidia = ask(
                        new NvidiaChecks(cupti),
                        "The check of NVIDIA's libraries",
                        "Try another CUPTI with --cupti PATH.")
                .exceptionally(e -> List.of(Check.of("NVIDIA driver", Check.Status.PROBLEM, reason(e))));
        var cpu = ask(
                        new CpuChecks(papi, Amd.isTheVendor() ? Amd.COMPONENTS : List.of()),
                        "The check of PAPI",
                        "Try another with --papi PATH.")
                .exceptionally(e -> List.of(Check.of("PAPI", Check.Status.PROBLEM, reason(e))));
        var java = Check.ok(
                "Java",
                Runtime.version() + " on " + System.getProperty("os.name") + " " + System.getProperty("os.version")
                        + ", " + System.getProperty("os.arch"));
        return Stream.of(List.of(java), nvidia.join(), AmdChecks.run(), cpu.join())
                .flatMap(List::stream)
                .toList();
    }

    /** Checks the GPU's counters anew, on any chip. Later runs go by what it finds. */
    List<Check> selfCheck() {
        List<SelfCheck> selfChecks;
        try {
            selfChecks = Amd.isTheVendor()
                    ? List.of(amdSelfCheck())
                    : ChildJvm.probe(Map.of())
                            .ask(new NvidiaSelfChecks.All(cupti), "CUPTI", "Try another with --cupti PATH.");
        } catch (CounterException e) {
            return List.of(Check.skipped("self-check", e.getMessage()));
        }
        List<Verdict> verdicts = VerdictStore.ofThisUser()
                .renew(
                        selfChecks,
                        check -> ChildJvm.probe(check.environment()).ask(check.task(), "The self-check", ""));
        List<Check> checks = new ArrayList<>();
        for (int i = 0; i < verdicts.size(); i++) {
            String where =
                    " (" + verdicts.get(i).chip() + ", " + selfChecks.get(i).way() + ")";
            verdicts.get(i)
                    .checks()
                    .forEach(check -> checks.add(new Check(
                            check.name() + where,
                            check.status(),
                            check.detail(),
                            check.status() == Check.Status.PROBLEM ? "Runs withhold it. " + REPORT_IT : "")));
        }
        return List.copyOf(checks);
    }

    private SelfCheck amdSelfCheck() {
        Amd gpu = Amd.of(List.of());
        Path library = Papi.find(papi)
                .orElseThrow(() -> PapiGpuProfiling.noComponent("No PAPI: this machine", gpu.components()));
        return AmdSelfCheck.of(library.toString(), gpu, PapiGpuProfiling.allMetricsOf(gpu));
    }

    /** Those that have all of the words, which are in lower case. With a chip, only that chip's. */
    public List<Offer> offers(@Nullable String chip, List<String> words) {
        if (chip != null && chip.toLowerCase(Locale.ROOT).startsWith("gfx")) {
            return amdOffers(chip.toLowerCase(Locale.ROOT), words);
        }
        String advice = "CUPTI 13.2 crashes without a driver, so try another with --cupti PATH.";
        if (chip != null) {
            return ask(new ChipOffers(cupti, chip, words), "CUPTI", advice).join();
        }
        var cpu = ask(new PapiOffers(papi, words), "PAPI", "Try another with --papi PATH.");
        List<Offer> gpu = Amd.isTheVendor()
                ? amdOffers(Amd.of(List.of()).nodes().getFirst().gpu().chip(), words)
                : ask(new ChipOffers(cupti, null, words), "CUPTI", advice)
                        .exceptionally(e -> gpuOffers(
                                _ -> Check.of("", Check.Status.ABSENT, reason(e))
                                        .detail(),
                                words))
                        .join();
        return Stream.concat(gpu.stream(), cpu.join().stream()).toList();
    }

    private static List<Offer> amdOffers(String architecture, List<String> words) {
        Set<Metric> counted = PapiGpuProfiling.allMetricsOf(Amd.ofArchitecture(architecture));
        return gpuOffers(
                metric -> counted.contains(metric) ? "" : "No counter of " + architecture + " means the same.", words);
    }

    private static List<Offer> gpuOffers(Function<Metric, String> obstacle, List<String> words) {
        return Metric.COUNTED.stream()
                .map(metric -> Offer.of(metric, ChipOffers.OPTION, obstacle.apply(metric)))
                .filter(offer -> offer.matches(words))
                .toList();
    }

    private static <T> CompletableFuture<List<T>> ask(ChildJvm.Task<ArrayList<T>> task, String subject, String advice) {
        return CompletableFuture.supplyAsync(
                () -> ChildJvm.probe(Map.of()).ask(task, subject, advice),
                work -> Thread.ofPlatform().daemon().start(work));
    }

    private static String reason(Throwable failure) {
        return String.valueOf(
                Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
    }
}
