package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.diagnosis.Diagnosis;
import io.github.warptally.diagnosis.Fault;
import io.github.warptally.diagnosis.Finding;
import io.github.warptally.diagnosis.LimitKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The diagnosis's rules against what a real H100 counted. */
class RecordedLimitsTest {
    private static final Set<String> FAULTS = Set.of("uncoalesced", "conflicts", "spills", "divergence");

    /** These have a second unit at three quarters of its peak, which is a limit too. */
    private static final Map<String, LimitKind> ALSO_FULL = Map.of(
            "spills-faulty", LimitKind.DRAM, "divergence-faulty", LimitKind.FP32, "divergence-fixed", LimitKind.FP32);

    private static Stream<LimitsRecording> designed() {
        return LimitsRecording.ALL.values().stream()
                .filter(one -> !one.expected().isEmpty());
    }

    private static List<String> faults(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .map(finding -> finding.kind().toString())
                .toList();
    }

    @Test
    void eachDesignedLimitIsNamedAndEachDesignedFaultIsTheOnlyFinding() {
        SoftAssertions.assertSoftly(softly -> designed().forEach(one -> {
            Diagnosis diagnosis = one.diagnosis();
            boolean isFault = FAULTS.contains(one.expected());
            softly.assertThat(faults(diagnosis))
                    .as("%s: %s", one, diagnosis)
                    .isEqualTo(isFault || one.expected().equals("grid") ? List.of(one.expected()) : List.of());
            if (!isFault) {
                softly.assertThat(String.valueOf(diagnosis.bottleneck().kind()))
                        .as("%s: %s", one, diagnosis)
                        .isEqualTo(one.expected());
            }
        }));
        assertThat(designed().map(LimitsRecording::expected))
                .containsAll(FAULTS)
                .containsAll(Stream.of(LimitKind.values()).map(String::valueOf).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "cublas-sgemm, FP32",
        "cublas-hgemm, TENSOR",
        "cublas-sgemv, DRAM",
        "cublas-saxpy, DRAM",
        "saxpy-vector, DRAM",
        "transpose-padded, DRAM",
        "reduction-shuffle, DRAM",
        "five_points, DRAM"
    })
    void tunedKernelsGetNoFinding(String name, LimitKind kind) {
        Diagnosis diagnosis = LimitsRecording.ALL.get(name).diagnosis();

        assertThat(diagnosis.findings()).isEmpty();
        assertThat(diagnosis.bottleneck().kind()).isEqualTo(kind);
    }

    /** The gain is that of the finding if one is named, and else of the limit. */
    @ParameterizedTest
    @CsvSource({
        "saxpy-strided, saxpy-vector,",
        "saxpy-scalar, saxpy-vector,",
        "transpose-naive, transpose-padded, UNCOALESCED",
        "transpose-tiled, transpose-padded, CONFLICTS",
        "reduction-divergent, reduction-shuffle,",
        "reduction-sequential, reduction-shuffle,",
        "product-naive, product-tiled,",
        "product-tiled, product-tensor,",
        "launches-separate, launches-fused,",
        "launches-graph, launches-fused,",
        "transfer-faulty, transfer-fixed,",
        "host-faulty, host-fixed,",
        "launch-faulty, launch-fixed,",
        "memory-faulty, memory-fixed,",
        "fp32-faulty, fp32-fixed,",
        "fp64-faulty, fp64-fixed,",
        "tensor-faulty, tensor-fixed,",
        "occupancy-faulty, occupancy-fixed,",
        "spills-faulty, spills-fixed, SPILLS",
        "divergence-faulty, divergence-fixed, DIVERGENCE"
    })
    void aLessonsFixGainsAtMostTheBoundAndAtLeastAThirdOfIt(String faulty, String fixed, Fault fault) {
        LimitsRecording before = LimitsRecording.ALL.get(faulty);
        Diagnosis diagnosis = before.diagnosis();
        double bound = fault == null
                ? diagnosis.bottleneck().gain()
                : diagnosis.findings().stream()
                        .filter(finding -> finding.kind() == fault)
                        .mapToDouble(Finding::gain)
                        .findFirst()
                        .orElseThrow();

        assertThat(before.nanosAnOperation() / LimitsRecording.ALL.get(fixed).nanosAnOperation())
                .isBetween(bound / 3, bound);
    }

    @Test
    void aMissingCounterTakesConclusionsAwayAndAddsNone() {
        EnumSet<Signal> optional = EnumSet.allOf(Signal.class);
        Signal.ESSENTIAL.forEach(optional::remove);
        SoftAssertions.assertSoftly(softly -> LimitsRecording.ALL.values().forEach(one -> {
            Diagnosis whole = one.diagnosis();
            for (Signal missing : optional) {
                // Without their own counter, atomics in shared memory are a load on it like any other.
                if (missing == Signal.SHARED_ATOMICS && whole.bottleneck().kind() == LimitKind.ATOMICS) {
                    continue;
                }
                Diagnosis partial = one.diagnosis(Set.of(missing));
                String what = one + " without " + missing + ": " + partial.lines();
                softly.assertThat(partial.bottleneck().kind())
                        .as(what)
                        .isIn(null, whole.bottleneck().kind(), ALSO_FULL.get(one.name()));
                softly.assertThat(faults(partial)).as(what).isSubsetOf(faults(whole));
                softly.assertThat(partial.ruledOut()).as(what).isSubsetOf(whole.ruledOut());
                softly.assertThat(String.join("", partial.lines())).as(what).doesNotContain("NaN");
            }
        }));
    }
}
