package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.warptally.e2e.rig.Browser;
import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlReportIT {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";
    private static Browser browser;

    private final Cli cli = Cli.beside(Jmh.onThisMachine());

    @BeforeAll
    static void startBrowser() throws IOException, InterruptedException {
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void thePageRanWithoutAFaultAndLoadedNothing() {
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length")
                        .asInt())
                .isZero();
        assertThat(browser.evaluate(
                                "/NaN|undefined|null|false/.test(document.querySelector('main').innerHTML.replace(/aria-\\w+=\"false\"/g, ''))")
                        .asBoolean())
                .isFalse();
    }

    private static Map<String, Object> metric(double level, String unit) {
        List<List<Double>> forks = Stream.of(0.998, 1.0, 1.002)
                .map(fork -> List.of(level * fork * 0.999, level * fork, level * fork * 1.001))
                .toList();
        return Map.of("score", level, "scoreUnit", unit, "rawData", forks);
    }

    /** Two variants at three sizes, of which the plain one at the largest size can be slowed. */
    private void write(String file, double slowdown) throws IOException {
        List<Object> results = new ArrayList<>();
        for (String variant : List.of("plain", HOSTILE)) {
            for (int size : List.of(10, 100, 1000)) {
                double factor = variant.equals("plain") ? (size == 1000 ? slowdown : 1) : 2;
                results.add(Map.of(
                        "benchmark",
                        "a.Bench.run",
                        "mode",
                        "avgt",
                        "threads",
                        1,
                        "params",
                        Map.of("variant", variant, "size", String.valueOf(size)),
                        "primaryMetric",
                        metric(size * factor, "us/op"),
                        "secondaryMetrics",
                        Map.of(
                                "gpu.dram.read",
                                metric(1e6 * size * factor, "B/op"),
                                "gpu.dram.write",
                                metric(1e3, "B/op"),
                                "gpu.flops",
                                metric(2e6 * size, "#/op"),
                                "gpu.flops.peak",
                                metric(6e4, "GFLOP/s"),
                                "gpu.dram.bandwidth",
                                metric(1000, "GB/s"),
                                "gpu.dram.utilization",
                                metric(30, "%"),
                                "gpu.stall.memory",
                                metric(40 * factor, "%"),
                                "gpu.stall.barrier",
                                metric(10, "%"))));
            }
        }
        new ObjectMapper().writeValue(cli.folder().resolve(file).toFile(), results);
        Map<String, Object> entry = Map.of(
                "benchmark",
                "a.Bench.run",
                "mode",
                "avgt",
                "threads",
                1,
                "params",
                Map.of("variant", "plain", "size", "1000"),
                "score",
                1000 * slowdown,
                "kernels",
                List.of(
                        Map.of(
                                "name",
                                "scale<4>(float*)",
                                "launches",
                                2,
                                "nanos",
                                1e6 * slowdown - 1e5,
                                "grid",
                                List.of(64, 1, 1),
                                "registers",
                                32),
                        Map.of("name", HOSTILE, "launches", 1, "nanos", 1e5)),
                "hotLines",
                List.of(Map.of(
                        "kernel",
                        "scale<4>(float*)",
                        "place",
                        "scale.cu:7",
                        "share",
                        61.5,
                        "stalls",
                        Map.of("long_scoreboard", 90.2),
                        "sass",
                        "LDG.E R2, [R2]")));
        new ObjectMapper()
                .writeValue(
                        cli.folder().resolve(file + ".warptally.json").toFile(),
                        Map.of("version", 1, "benchmarks", List.of(entry)));
    }

    private void show(String command) throws IOException {
        write("base.json", 1);
        write("head.json", 1.5);
        Outcome run = cli.run(command + " --output page.html");
        assertThat(run.status()).as(run.console()).isLessThan(2);
        browser.open(cli.folder().resolve("page.html"));
    }

    @Test
    void aComparisonOpensOnItsWorstRegression() throws IOException {
        show("compare base.json head.json");

        assertThat(browser.texts("h1")).containsExactly("Failed: 1 regression in 6 benchmarks");
        assertThat(browser.texts(".row").getFirst()).contains("size=1000, variant=plain", "+50 %", "DRAM reads +50 %");
        assertThat(browser.texts(".row .plot .span")).hasSize(6);
        assertThat(browser.texts(".details .points")).hasSize(6);
        assertThat(String.join(" ", browser.texts(".counters .moved"))).contains("gpu.dram.read", "1.500 GB/op");
        assertThat(browser.texts(".curves .curve")).hasSize(4);
    }

    @Test
    void aRowShowsItsRooflineStallsKernelsAndHotLines() throws IOException {
        show("compare base.json head.json");

        assertThat(browser.texts(".why").getFirst()).contains("+500 us in scale<4>");
        assertThat(browser.texts(".roofline circle")).hasSize(2);
        assertThat(browser.texts(".roofline .arrow")).hasSize(1);
        assertThat(browser.texts(".stalls rect"))
                .containsExactly("memory 40 %", "barrier 10 %", "memory 60 %", "barrier 10 %");
        assertThat(browser.texts(".kernels").getLast()).contains("scale<4>(float*)", "1.4 ms", "64x1x1", HOSTILE);
        assertThat(browser.texts(".hot").getLast()).contains("scale.cu:7", "long_scoreboard 90 %", "LDG.E");
    }

    @Test
    void rowsAreSortedAndFiltered() throws IOException {
        show("compare base.json head.json");

        browser.click("th:nth-child(4) button");
        assertThat(browser.texts(".row td:nth-child(4)"))
                .startsWith("10.00 us/op", "20.00 us/op")
                .endsWith("2.000 ms/op");
        browser.click("th:nth-child(4) button");
        assertThat(browser.texts(".row td:nth-child(4)")).startsWith("2.000 ms/op", "1.500 ms/op");
        browser.type("input", "PLAIN");
        assertThat(browser.texts(".row")).hasSize(3);
        browser.click(".chip.same");
        assertThat(browser.texts(".row .badge")).containsExactly("same", "same");
    }

    @Test
    void theThemeSwitches() throws IOException {
        show("report base.json");
        String colour = "getComputedStyle(document.body).backgroundColor";
        String before = browser.evaluate(colour).asText();
        browser.click("#theme");
        assertThat(browser.evaluate(colour).asText()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"report head.json", "compare base.json head.json", "variants head.json --by variant"})
    void aNameStaysText(String command) throws IOException {
        show(command);
        browser.click(".row:last-child");

        assertThat(browser.texts(".name").getLast()).contains(HOSTILE);
        assertThat(browser.texts(".full").getLast()).contains(HOSTILE);
        assertThat(browser.texts("img")).isEmpty();
    }
}
