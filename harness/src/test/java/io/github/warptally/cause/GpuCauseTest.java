package io.github.warptally.cause;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.result.Inside;
import io.github.warptally.result.Inside.Kernel;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GpuCauseTest {
    private static final Kernel HEAVY = kernel("gemm(float*)", 1, 900, "64x1x1", "0");

    private static Kernel kernel(String name, int launches, double micros, String grid, String localBytes) {
        return new Kernel(name, launches, 1000 * micros, Map.of("grid", grid, "localBytes", localBytes));
    }

    private static Measurement side(Map<String, Integer> counters, Kernel... kernels) {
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
                new Inside(List.of(kernels), List.of()),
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
    void whereTheKernelsStayedTheDriversCallsAreNamed() {
        Measurement base = side(Map.of("gpu.copy.in", 0, "gpu.allocations", 0), HEAVY);

        assertThat(sentence(base, side(Map.of("gpu.copy.in", 24, "gpu.allocations", 1), HEAVY), 9)
                        .orElseThrow())
                .contains("uploads from 0 B to 24 B", "allocations from 0 to 1");
        assertThat(sentence(base, base, 9)).isEmpty();
        assertThat(sentence(side(Map.of(), HEAVY), side(Map.of("gpu.copy.in", 24), HEAVY), 9))
                .as("a count that base lacks")
                .isEmpty();
    }
}
