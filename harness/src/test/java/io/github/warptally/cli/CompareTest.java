package io.github.warptally.cli;

import static io.github.warptally.cli.Call.compare;
import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.annotations.Mode;
import tools.jackson.databind.JsonNode;

class CompareTest {
    private static Bench kernel(double nanos, double bytes, double instructions, int forks) {
        return new Bench("kernel", around(nanos, forks))
                .counter("gpu.dram.read", "B/op", around(bytes, forks))
                .counter("gpu.dram.write", "B/op", around(nanos * 0.026, forks))
                .counter("gpu.energy", "mJ/op", around(nanos / 3000, forks))
                .counter("gpu.instructions", "#/op", exactly(instructions, forks));
    }

    @Test
    void whatMovedAgainstTheTimeIsNoCause() {
        assertThat(compare(
                                kernel(200e3, 1e8, 5e6, 5).counter("gpu.shared.conflicts", "#/op", exactly(0, 5)),
                                kernel(276e3, 1.5e8, 1e6, 5).counter("gpu.shared.conflicts", "#/op", exactly(900, 5)))
                        .out())
                .contains("DRAM reads +50 %")
                .doesNotContain("conflicts", "instructions");
    }

    @Test
    void theFewPageFaultsOfFreshHeapAreNoCauseAndTheAllocationIs() {
        Function<Double, Bench> allocating = bytes -> new Bench("a", around(20 + bytes, 3))
                .counter("cpu.page.faults", "#/op", exactly(bytes / 4096, 3))
                .counter("gc.alloc.rate.norm", "B/op", exactly(bytes, 3));

        assertThat(compare(allocating.apply(0.0), allocating.apply(16.0)).out())
                .contains("gc.alloc.rate.norm from 0 to 16")
                .doesNotContain("page faults");
        assertThat(compare(allocating.apply(0.0), allocating.apply(4e6)).out())
                .contains("page faults from 0 to 977", "from 0 to 4.00 M");
    }

    @Test
    void lowerThroughputIsMoreTime() throws IOException {
        JsonNode row = compare(
                        new Bench("a", around(100, 5)).in(Mode.Throughput, TimeUnit.MINUTES),
                        new Bench("a", around(125, 5)).in(Mode.Throughput, TimeUnit.MICROSECONDS),
                        "--format",
                        "json")
                .rows()
                .getFirst();

        assertThat(row.get("verdict").asString()).isEqualTo("regression");
        assertThat(row.get("ratio").asDouble())
                .isCloseTo(1.25, within(0.01))
                .isBetween(row.get("low").asDouble(), row.get("high").asDouble());
    }

    @Test
    void parametersModesAndThreadsEachMakeARowOfTheirOwn() throws IOException {
        Function<Double, Path> file = slow -> Form.JSON.file(
                new Bench("a", around(100, 3)).param("n", "1"),
                new Bench("a", around(200, 3)).param("n", "2"),
                new Bench("a", around(300, 3)).param("n", "1").in(Mode.Throughput, TimeUnit.SECONDS),
                new Bench("a", around(400 * slow, 3)).param("n", "1").threads(4));

        Call call = Call.of("compare", file.apply(1.0), file.apply(1.5), "--format", "json");

        assertThat(call.each("verdict")).containsExactly("regression", "same", "same", "same");
        assertThat(call.each("threads")).containsExactly("4", "1", "1", "1");
    }

    @Test
    void aTableMatchesJsonUnlessThatIsAmbiguous() throws IOException {
        var bench = new Bench("a", around(100, 3));
        Path table = Form.TEXT.file(bench, new Bench("org.other.Bench.b", around(5, 1)));
        assertThat(Call.of("compare", Form.JSON.file(bench), table, "--format", "json")
                        .each("benchmark"))
                .containsExactly("org.example.Bench.a", "o.other.Bench.b");

        Call.of("compare", Form.JSON.file(bench, new Bench("a", around(50, 3)).threads(2)), table)
                .assertNoVerdict("may be the benchmark at");
        Path twice = Scratch.file(Form.TEXT.text(bench) + Form.TEXT.text(new Bench("a", around(50, 3))));
        Call.of("compare", twice, table).assertNoVerdict("line 4", "also at", "line 2");
    }

    @Test
    void theThresholdIsTheMargin() {
        var base = new Bench("a", around(100, 5));
        var head = new Bench("a", around(107, 5));
        assertThat(compare(base, head, "--threshold", "5%").status()).isEqualTo(1);
        assertThat(compare(base, head, "--threshold", "10").out()).contains("Passed", "1 same");
        compare(base, head, "--threshold", "0.05").assertNoVerdict("% sign");
        compare(base, head, "--threshold", "-1%").assertNoVerdict("percentage");
    }

    @Test
    void aGatedCounterFailsThoughTheTimeHolds() throws IOException {
        Bench base = kernel(200e3, 1e8, 5e6, 5);
        Bench head = kernel(200.1e3, 1.05e8, 5e6, 5);
        assertThat(compare(base, head).status()).isZero();
        assertThat(compare(base, head, "--gate", "gpu.dram.read=10%").status()).isZero();
        assertThat(compare(head, base, "--gate", "gpu.dram.read=2%").status()).isZero();

        Call call = compare(base, head, "--gate", "gpu.dram.read=2%", "--format", "json");
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.each("verdict")).containsExactly("regression");
        assertThat(call.each("summary").getFirst())
                .containsPattern("gpu.dram.read \\+[45]\\.\\d % \\(over its gate\\)");
    }

    @Test
    void aCounterOfWhichMoreIsBetterFailsWhenItFalls() {
        Function<Double, Bench> occupied =
                percent -> new Bench("a", around(100, 3)).counter("gpu.occupancy", "%", around(percent, 3));
        assertThat(compare(occupied.apply(80.0), occupied.apply(60.0), "--gate", "gpu.occupancy=5%")
                        .out())
                .contains("Failed", "-20 points");
        assertThat(compare(occupied.apply(60.0), occupied.apply(80.0), "--gate", "gpu.occupancy=5%")
                        .status())
                .isZero();
    }

    @Test
    void onlyAnExactCountIsGatedWithOneFork() {
        Bench base = kernel(200e3, 1e8, 5e6, 1);
        assertThat(compare(base, kernel(200e3, 1e8, 5.001e6, 1), "--gate", "gpu.instructions=0%")
                        .status())
                .isEqualTo(1);
        assertThat(compare(base, kernel(201e3, 1e8, 5e6, 1), "--gate", "gpu.instructions=0%", "--allow-undecided")
                        .status())
                .isZero();
        assertThat(compare(base, kernel(200e3, 1e8, 5.05e6, 1), "--gate", "gpu.instructions=2%")
                        .out())
                .doesNotContain("Failed", "gate undecided");
        assertThat(compare(base, kernel(200e3, 1.2e8, 5e6, 1), "--gate", "gpu.dram.read=2%")
                        .out())
                .contains("Undecided", "gate undecided", "no statistics");
    }

    @Test
    void allocationThatStartsFromNothingFailsItsGateAndTheHarnesssCrumbsDoNot() {
        Function<Double, Bench> allocating =
                bytes -> new Bench("a", around(100, 3)).counter("gc.alloc.rate.norm", "B/op", exactly(bytes, 3));
        assertThat(compare(allocating.apply(0.0), allocating.apply(16.0), "--gate", "gc.alloc.rate.norm=0%")
                        .out())
                .contains("Failed", "from 0 to 16");
        assertThat(compare(allocating.apply(1e-5), allocating.apply(9e-5), "--gate", "gc.alloc.rate.norm=0%")
                        .status())
                .isZero();
    }

    @Test
    void whatPreventsAVerdictExitsWithTwo() {
        Bench kernel = kernel(200e3, 1e8, 5e6, 2);
        compare(kernel, kernel, "--gate", "gpu.dram.raed=2%")
                .assertNoVerdict("gpu.dram.raed is missing", "Did you mean gpu.dram.read");
        compare(new Bench("kernel", around(5, 2)), kernel, "--gate", "gpu.dram.read=2%")
                .assertNoVerdict("no profiler");
        compare(kernel, kernel, "--gate", "gpu.dram.read").assertNoVerdict("--gate takes");
        compare(kernel, new Bench("other", around(5, 2))).assertNoVerdict("no benchmark in common");
        Call.of("compare", "absent.json", Form.JSON.file(kernel)).assertNoVerdict("absent.json", "no such file");
        Call.of("compare", Form.JSON.file(kernel), Scratch.folder()).assertNoVerdict("no .json");
        Call.of("compare", Form.JSON.file(kernel)).assertNoVerdict("HEAD");
        Path crashed =
                Scratch.file("# Benchmark: org.example.Bench.b\n# Fork: 1 of 1\n<failure>\n" + Form.LOG.text(kernel));
        Call.of("compare", Form.JSON.file(kernel), crashed).assertNoVerdict("Bench.b crashed in head");
    }

    @Test
    void namesADifferentJvmAndAMovedClockButNeverTheOptions() {
        Call call = compare(
                new Bench("a", around(100, 3))
                        .jvm("21", "-Dpassword=one")
                        .counter("gpu.clock", "MHz", exactly(1980, 3)),
                new Bench("a", around(113, 3))
                        .jvm("25", "-Dpassword=two")
                        .counter("gpu.clock", "MHz", exactly(1755, 3)));

        assertThat(call.out())
                .contains("Different JVM: base has JDK 21", "Different JVM options", "GPU clock -11 %")
                .doesNotContain("password");
    }

    @Test
    void aReportGoesToAFileInTheFormatOfItsNameAndNeverOverAnInput(@TempDir Path folder) throws IOException {
        Path input = Form.JSON.file(new Bench("a", around(100, 3)));
        String before = Files.readString(input);

        Call call = Call.of("compare", input, input, "--output", folder.resolve("new/report.md"));

        assertThat(call.out()).isEmpty();
        assertThat(folder.resolve("new/report.md")).content().startsWith("### ✅ Passed");
        Call.of("compare", input, input, "--output", input).assertNoVerdict("is an input");
        Call.of("report", input.getParent(), "--output", input).assertNoVerdict("is an input");
        assertThat(input).hasContent(before);
    }
}
