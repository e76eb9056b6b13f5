package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuVerdictsTest {
    /** Its forks differ by 0.2 % in the kernels' time, and by {@code hostSpread} in the rest. */
    private static Bench gpu(String name, double kernelNanos, double hostNanos, double hostSpread) {
        double[] signs = {-1, 0, 1};
        Function<DoubleUnaryOperator, double[][]> forks = level -> DoubleStream.of(signs)
                .map(level)
                .mapToObj(value -> exactly(value, 1)[0])
                .toArray(double[][]::new);
        return new Bench(
                        name,
                        forks.apply(sign -> kernelNanos * (1 + 0.002 * sign) + hostNanos * (1 + hostSpread * sign)))
                .counter("gpu.time", "us/op", forks.apply(sign -> kernelNanos * (1 + 0.002 * sign) / 1000))
                .counter("gpu.busy", "%", exactly(100 * kernelNanos / (kernelNanos + hostNanos), 3));
    }

    private static Bench gpu(double kernelNanos, double hostNanos) {
        return gpu("a", kernelNanos, hostNanos, 0.002);
    }

    private static String why(Bench base, Bench head, Object... options) throws IOException {
        String summary = Call.compare(
                        base,
                        head,
                        Stream.concat(Stream.of("--format=json"), Stream.of(options))
                                .toArray())
                .each("summary")
                .getFirst();
        return summary.substring(summary.indexOf(':') + 1).strip();
    }

    @Test
    void aBusyGpuShowsTwoPercentAtThreeForksWhereAJvmCannot() throws IOException {
        Function<Bench, Path> suite = first -> Form.JSON.file(Stream.concat(
                        Stream.of(first), IntStream.range(0, 19).mapToObj(i -> new Bench("m" + i, around(9, 3))))
                .toArray(Bench[]::new));

        Call busy = Call.compare(suite.apply(gpu(300e3, 10e3)), suite.apply(gpu(306e3, 10e3)), "--format=json");

        assertThat(busy.status()).isEqualTo(1);
        assertThat(busy.rows().getFirst().get("low").asDouble()).isGreaterThan(1.01);
        assertThat(Call.compare(suite.apply(gpu(10e3, 300e3)), suite.apply(gpu(10e3, 306e3)))
                        .status())
                .isZero();
        assertThat(Call.compare(suite.apply(gpu(300e3, 10e3)), suite.apply(gpu(302.5e3, 10e3)))
                        .status())
                .isZero();
    }

    @Test
    void whereLaunchesDominateTheGpusTimeCanBeJudgedAndIsThenWhatIsShown() {
        Bench base = gpu("a", 1000, 8000, 0.04);
        Bench head = gpu("a", 1050, 8000, 0.04);

        Call call = Call.compare(base, head, "--judge-by=gpu.time");

        assertThat(call.status()).isEqualTo(1);
        assertThat(call.out()).contains("The times are gpu.time").containsPattern("1.000 us/op +1.050 us/op +\\+5.0 %");
        assertThat(Call.compare(base, head, "--policy", Scratch.file("judge-by = 'gpu.time'"))
                        .status())
                .isEqualTo(1);
        assertThat(Call.compare(base, head).out()).startsWith("Passed").contains("in the kernels (GPU time +5.0 %)");
    }

    @Test
    void aBenchmarkWithoutTheGpusTimeIsJudgedByItsScore() {
        Call call = Call.compare(new Bench("a", around(100, 3)), gpu(100, 50), "--judge-by=gpu.time");

        assertThat(call.out()).startsWith("Failed").contains("gpu.time is missing from 1 of 1 rows");
    }

    @Test
    void variantsCanBeRankedByTheGpusTime() throws IOException {
        Path file = Form.JSON.file(gpu("lean", 2000, 3000, 0.01), gpu("quick", 1000, 9000, 0.01));

        assertThat(Call.of("variants", file, "--by=method", "--format=json").each("variant"))
                .containsExactly("lean", "quick");
        assertThat(Call.of("variants", file, "--by=method", "--judge-by=gpu.time")
                        .out())
                .containsPattern(
                        "(?s)1 +quick +1.000 us/op +-50 %.*on the host \\(\\+6.00 us\\).*2 +lean +2.000 us/op");
    }

    @Test
    void aChangeIsPlacedInTheKernelsOrOnTheHostOrInBoth() throws IOException {
        assertThat(why(gpu(10e3, 10e3), gpu(15e3, 10e3))).isEqualTo("in the kernels (GPU time +50 %)");
        assertThat(why(gpu(10e3, 10e3), gpu(10e3, 15e3))).isEqualTo("on the host (+5.00 us), not in the kernels");
        assertThat(why(gpu(10e3, 10e3), gpu(15e3, 15e3)))
                .isEqualTo("in the kernels (GPU time +50 %) and on the host (+5.00 us)");
        assertThat(why(gpu(10e3, 10e3), gpu(10e3, 15e3), "--judge-by=gpu.time")).startsWith("on the host (+5.00 us)");
    }

    @Test
    void aSmallUploadIsOneMoreCopyAndNotTheKernelsTraffic() throws IOException {
        Bench base = gpu(1200, 7800)
                .counter("gpu.l2.bytes", "B/op", around(100e3, 3))
                .counter("gpu.copies", "#/op", exactly(0, 3));
        Bench head = gpu(1200, 13800)
                .counter("gpu.l2.bytes", "B/op", around(138e3, 3))
                .counter("gpu.copies", "#/op", exactly(1, 3));

        assertThat(why(base, head)).isEqualTo("one more copy an operation, on the host (+6.00 us), not in the kernels");
        assertThat(why(head, base)).startsWith("one fewer copy an operation");
    }

    @ParameterizedTest
    @CsvSource({"gpu.copy.in, 0, 24, uploads from 0 to 24", "gpu.pcie.in, 900, 1350, PCIe uploads +50 %"})
    void whereCopiesAreNotCountedTheirBytesTell(String counter, double before, double after, String reason)
            throws IOException {
        Bench base = gpu(1200, 7800)
                .counter("gpu.l2.bytes", "B/op", around(100e3, 3))
                .counter(counter, "B/op", exactly(before, 3));
        Bench head = gpu(1200, 13800)
                .counter("gpu.l2.bytes", "B/op", around(138e3, 3))
                .counter(counter, "B/op", exactly(after, 3));

        assertThat(why(base, head)).isEqualTo(reason + ", on the host (+6.00 us), not in the kernels");
    }

    @Test
    void aLowerClockExplainsNoGainButTheThrottlingIsNamed() throws IOException {
        Function<Bench, Bench> cool = bench -> bench.counter("gpu.clock", "MHz", exactly(1980, 3));
        Function<Bench, Bench> hot = bench -> bench.counter("gpu.clock", "MHz", exactly(1805, 3));
        Bench tiled = cool.apply(gpu(780e3, 10e3)).counter("gpu.instructions", "#/op", exactly(4e8, 3));
        Bench tensor = hot.apply(gpu(290e3, 10e3)).counter("gpu.instructions", "#/op", exactly(1e8, 3));

        assertThat(why(tiled, tensor)).isEqualTo("instructions -75 %, in the kernels (GPU time -63 %)");
        assertThat(Call.compare(tiled, tensor).out())
                .contains("The GPU was throttled in head: its clock was 1805 MHz, against 1980");
        assertThat(why(tiled, hot.apply(gpu(855e3, 10e3)))).startsWith("GPU clock -8.8 %");
    }

    @Test
    void aHostThatWaitsForASlowerKernelIsNoCause() throws IOException {
        assertThat(why(
                        gpu(100e3, 5e3).counter("cpu.instructions", "#/op", around(1e5, 3)),
                        gpu(200e3, 5e3).counter("cpu.instructions", "#/op", around(2e5, 3))))
                .isEqualTo("in the kernels (GPU time 2.0x)");
    }
}
