package io.github.warptally.cause;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.KernelDetails.Kernel;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class GpuCauseTest {
    private static final Kernel HEAVY = kernel("gemm(float*)", 1, 900, "64x1x1", "0");

    private static Kernel kernel(String name, int launches, double micros, String grid, String localBytes) {
        return new Kernel(name, launches, 1000 * micros, Map.of("grid", grid, "localBytes", localBytes), null);
    }

    private static Kernel compiled(double micros, String... sass) {
        return new Kernel(
                "step",
                1,
                1000 * micros,
                Map.of(),
                new KernelDetails.Code(String.join(";", sass), 16 * sass.length, List.of(sass)));
    }

    private static Measurement side(Map<String, Integer> counters, Kernel... kernels) {
        return side(counters, KernelDetails.Limits.UNKNOWN, kernels);
    }

    private static Measurement side(Map<String, Integer> counters, KernelDetails.Limits limits, Kernel... kernels) {
        var bench = new Bench("a", Bench.exactly(1, 1));
        counters.forEach((name, value) -> bench.counter(name, "#/op", Bench.exactly(value, 1)));
        Measurement read =
                Run.read(List.of(Form.JSON.file(bench))).measurements().getFirst();
        return new Measurement(
                read.key(),
                read.score(),
                read.metrics(),
                Map.of(),
                null,
                List.of(),
                List.of(),
                new KernelDetails(List.of(kernels), List.of(), limits),
                read.origin());
    }

    private static Optional<String> sentence(Measurement base, Measurement head, double micros) {
        return GpuCause.of(base, head, 1000 * micros).map(Diagnosis::sentence);
    }

    @Test
    void namesTheKernelThatGainedAndNotTheHeaviest() {
        Measurement base = side(Map.of(), HEAVY, kernel("scale<4>(float*)", 1, 100, "1024x1x1", "0"));
        Measurement head = side(Map.of(), HEAVY, kernel("scale<4>(float*)", 1, 400, "8x1x1", "48"));

        assertThat(sentence(base, head, 300))
                .contains("+300 us in kernel scale<4> (grid from 1024 to 8, spilled or local bytes from 0 to 48)");
        assertThat(sentence(head, base, -300).orElseThrow()).startsWith("-300 us in kernel scale<4>");
    }

    @Test
    void aKernelThatReplacedAnotherIsHeldAgainstIt() {
        assertThat(sentence(side(Map.of(), HEAVY), side(Map.of(), kernel("naive", 2, 1000, "64x1x1", "0")), 100))
                .contains("+100 us in kernel naive in place of gemm (launches from 1 to 2)");
    }

    @Test
    void aKernelOfTheSameShapeIsExplainedByItsCode() {
        Measurement base = side(Map.of(), compiled(10, "LDG.E R2, [R2]", "FFMA R0, R2, R2, R1", "EXIT"));
        Measurement head =
                side(Map.of(), compiled(90, "LDG.E R4, [R4]", "F2F.F64.F32 R2, R4", "@P0 DFMA R0, R2, R2, R6", "EXIT"));

        Diagnosis found = GpuCause.of(base, head, 80_000).orElseThrow();

        assertThat(found.sentence()).isEqualTo("+80 us in kernel step, machine code changed: DFMA +1, F2F +1, FFMA -1");
        assertThat(found.code())
                .containsExactly(
                        new CodeChange.Line("LDG.E R2, [R2]", "LDG.E R4, [R4]"),
                        new CodeChange.Line("FFMA R0, R2, R2, R1", ""),
                        new CodeChange.Line("", "F2F.F64.F32 R2, R4"),
                        new CodeChange.Line("", "@P0 DFMA R0, R2, R2, R6"),
                        new CodeChange.Line("EXIT", "EXIT"));
        assertThat(sentence(side(Map.of(), compiled(10, "EXIT")), side(Map.of(), compiled(90, "EXIT")), 80))
                .contains("+80 us in kernel step, same machine code");
    }

    @Property(seed = "1", tries = 200)
    void anAlignmentKeepsBothListingsWhole(
            @ForAll List<@CharRange(from = 'A', to = 'C') @StringLength(1) String> base,
            @ForAll List<@CharRange(from = 'A', to = 'C') @StringLength(1) String> head) {
        List<CodeChange.Line> lines = CodeChange.aligned(base, head);

        assertThat(lines)
                .map(CodeChange.Line::base)
                .filteredOn(text -> !text.isEmpty())
                .isEqualTo(base);
        assertThat(lines)
                .map(CodeChange.Line::head)
                .filteredOn(text -> !text.isEmpty())
                .isEqualTo(head);
        assertThat(lines).allMatch(line -> line.differs() || line.base().equals(line.head()));
    }

    @Test
    void aFaultIsNamedOnlyWhereTheOtherSideIsKnownToLackIt() {
        var conflicts = new KernelDetails.Finding("conflicts", "Bank conflicts: many.", "a.cu:7", 4);
        Measurement faulty = side(
                Map.of(),
                new KernelDetails.Limits("l1", 4, List.of(conflicts), List.of()),
                kernel("a", 1, 40, "8", "0"));
        Kernel quick = kernel("a", 1, 10, "8", "0");
        Measurement sound = side(Map.of(), new KernelDetails.Limits("dram", 1, List.of(), List.of("conflicts")), quick);

        assertThat(sentence(sound, faulty, 30)).contains("+30 us in kernel a: bank conflicts at a.cu:7");
        assertThat(sentence(faulty, sound, -30)).contains("-30 us in kernel a: no more bank conflicts");
        assertThat(sentence(side(Map.of(), quick), faulty, 30)).contains("+30 us in kernel a");
    }

    @Test
    void whereTheKernelsStayedTheDriversCallsAreNamed() {
        Measurement base =
                side(Map.of("gpu.copy.in", 0, "gpu.copies", 0, "gpu.copies.pageable", 0, "gpu.syncs", 1), HEAVY);

        assertThat(sentence(base, side(Map.of("gpu.copy.in", 24, "gpu.copies", 1, "gpu.copies.pageable", 1), HEAVY), 9))
                .contains("one more copy an operation (one more pageable copy, uploads from 0 B to 24 B)");
        assertThat(sentence(side(Map.of("gpu.syncs", 5), HEAVY), base, -9))
                .contains("4 fewer synchronisations an operation");
        assertThat(sentence(base, base, 9)).isEmpty();
        assertThat(sentence(side(Map.of(), HEAVY), side(Map.of("gpu.copy.in", 24), HEAVY), 9))
                .as("a count that base lacks")
                .isEmpty();
    }
}
