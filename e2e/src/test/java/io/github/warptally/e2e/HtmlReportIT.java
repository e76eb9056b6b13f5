package io.github.warptally.e2e;

import static io.github.warptally.e2e.SamplePages.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Browser;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.SAME_THREAD)
class HtmlReportIT {
    private static final String COMPARE = "compare base.json head.json";
    private static final String VARIANTS = "variants head.json --by variant";
    private static final String MANY = "report many.json";
    private static final String HISTORY = "history runs";

    private static Browser browser;
    private static SamplePages pages;

    /** Not before all, where a missing browser would not show as skipped tests. */
    @BeforeEach
    void needsTheBrowser() throws IOException, InterruptedException {
        startOnce();
    }

    private static void startOnce() throws IOException, InterruptedException {
        if (browser == null) {
            browser = new Browser();
            pages = new SamplePages();
        }
    }

    @AfterAll
    static void stopBrowser() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void thePageRanWithoutAFaultAndLoadedNothing() {
        if (browser == null) {
            return;
        }
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length")
                        .asInt())
                .isZero();
        assertThat(browser.evaluate(
                                "/NaN|undefined|null|false/.test(document.querySelector('main').innerHTML.replace(/aria-\\w+=\"false\"/g, ''))")
                        .asBoolean())
                .isFalse();
    }

    private static void show(String command) {
        show(command, 1280);
    }

    private static void show(String command, int width) {
        browser.resize(width);
        browser.open(pages.of(command));
    }

    private static List<String> each(String selector, String expression) {
        return browser.evaluate("[...document.querySelectorAll(`" + selector + "`)].map(e => " + expression + ")")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private static void openOnly(String words) {
        browser.type("input", words);
        browser.click(".row .name");
    }

    @Test
    void aComparisonOpensOnItsWorstRegression() {
        show(COMPARE);

        assertThat(browser.texts("h1").getFirst()).startsWith("Failed: 1 regression in 8 benchmarks");
        assertThat(browser.texts(".row").getFirst()).contains("size=1000, variant=plain", "+50 %", "DRAM reads +50 %");
        assertThat(browser.texts(".row .plot .span")).hasSize(8);
        assertThat(browser.texts(".details .points")).hasSize(6);
        assertThat(browser.texts(".curves .curve")).hasSize(4);
        assertThat(browser.texts(".flag").getFirst()).contains("Loads are uncoalesced.");
    }

    @Test
    void whatCouldNotBeJudgedIsOnTopInItsOwnColour() {
        show("compare base.json part.json");
        String colour = "getComputedStyle(e).color";

        assertThat(browser.texts("h1").getFirst()).startsWith("Undecided");
        assertThat(browser.texts(".provenance").getFirst()).contains("3 a side");
        assertThat(browser.texts(".row .badge")).startsWith("undecided", "same");
        assertThat(each(".badge", colour).getFirst())
                .isEqualTo(each("h1", colour).getFirst())
                .isNotEqualTo(each(".badge", colour).getLast());
    }

    @Test
    void abNamesTheJavaMethodAndDrawsItsFlameGraphs() {
        show("ab --no-counters base head -- Planted.java -wi 1 -w 50ms -i 1 -r 400ms", 390);

        assertThat(browser.texts(".why").getFirst()).matches("\\+[\\d.]+ [um]s in Planted.copy.*");
        assertThat(browser.texts(".causes li"))
                .anyMatch(line -> line.matches("Allocation in .*Planted.copy: from 0 B to .*"));
        assertThat(browser.texts(".flame h3")).containsExactly("Time by method", "Allocation by method");
        browser.focus(".frames button");
        browser.press(Browser.Key.DOWN, Browser.Key.DOWN, Browser.Key.ENTER);
        assertThat(browser.focused()).isEqualTo("Planted.copy");
        assertThat(browser.texts(".flame .readout").getFirst()).startsWith("Planted.copy: from 0 ns to ");
        assertThat(browser.texts(".frames .regression")).contains("new int[]");
    }

    @Test
    void aRowShowsItsRooflineStallsKernelsAndHotLines() {
        show(COMPARE);

        assertThat(browser.texts(".why").getFirst()).contains("+300 us in scale<4>");
        assertThat(browser.texts(".roofline .point")).containsExactly("Base", "Head");
        assertThat(browser.texts(".roofline .roof")).containsExactly("DRAM 3330 GB/s", "FP32 60 TFLOP/s");
        assertThat(browser.texts(".roofline .legend span").getFirst()).isEqualTo("Base: 2 TFLOP/s at 2 FLOP/B");
        assertThat(browser.texts(".stalls .legend span")).containsExactly("memory 40 → 60 %", "barrier 10 → 10 %");
        assertThat(browser.texts(".kernels").getLast()).contains("scale<4>(float*)", "800 µs", "64x1x1", MARKUP);
        assertThat(browser.texts(".hot").getLast()).contains("scale.cu:7", "long_scoreboard 90 %", "LDG.E");

        assertThat(browser.texts(".finding")).containsOnly("Spills: many. Look at scale.cu:7.");
        assertThat(browser.texts(".kernels .more")).containsOnly("Show the other 2");
        browser.click(".kernels .more");
        assertThat(browser.focused()).startsWith("step9");
        assertThat(browser.texts(".kernels").getFirst()).contains("step10");
    }

    /** The stand-in has no machine code, so the page is handed some. */
    @Test
    void changedInstructionsStandSideBySideOnAPhone() {
        show(COMPARE, 390);

        browser.evaluate("""
        document.querySelector('.inside').append(codeDiff([
          { base: 'FFMA R0, R2, R2, R1', head: '' }, { base: '', head: '<img src=x>' }, { base: 'EXIT', head: 'EXIT' }]))""");

        assertThat(browser.texts(".code del")).containsExactly("FFMA R0, R2, R2, R1");
        assertThat(browser.texts(".code ins")).containsExactly("<img src=x>");
        assertThat(each(".code .sides > *", "e.getBoundingClientRect().left < 150"))
                .containsExactly("true", "false", "true", "false", "true", "false");
    }

    @Test
    void aTensorKernelHasItsOwnPointAndRoofAndColoursStayTheSame() {
        show(COMPARE);
        String fill = "getComputedStyle(e).fill";
        List<String> points = each(".roofline circle", fill);
        String barrier = each(".stalls rect", fill).getLast();

        openOnly("product plain");

        assertThat(browser.texts(".roofline .roof")).contains("Tensor cores 859 TFLOP/s", "FP32 60 TFLOP/s");
        assertThat(browser.texts(".roofline .legend span").getLast()).startsWith("Head (tensor): 172 TFLOP/s");
        assertThat(each(".roofline circle", fill)).isEqualTo(points).doesNotHaveDuplicates();
        assertThat(each(".stalls rect", fill)).containsOnly(barrier);
        assertThat(browser.texts(".counters").getFirst()).contains("17.18 G/op").doesNotContain("17179869184");
    }

    @Test
    void aKernelWithoutFlopsSaysWhyItHasNoPoint() {
        show(COMPARE);
        openOnly("size=10, plain");
        assertThat(browser.texts(".roofline .hint"))
                .containsExactly("No point for Base or Head: it does no floating-point work.");
    }

    @Test
    void onlyChangesThatMatterGetLongBars() {
        show(COMPARE);
        assertThat(each(
                        ".counters tr:has(rect)",
                        "e.querySelector('rect').width.baseVal.value > 1 ? e.firstChild.textContent : ''"))
                .filteredOn(name -> !name.isEmpty())
                .containsExactly("gpu.stall.memory", "gpu.dram.read");
    }

    @Test
    void aRankingHasOneUnitInEachGroup() {
        show(VARIANTS);
        assertThat(browser.texts(".row .head")).hasSize(8).allMatch(score -> score.endsWith(" us/op"));
    }

    @Test
    void theFirstSortByChangePutsTheWorstOnTop() {
        show(COMPARE);

        browser.click("th.change button");
        assertThat(browser.texts(".row .badge")).startsWith("regression").endsWith("improvement");
        browser.click("th.head button");
        assertThat(browser.texts(".row .head")).startsWith("6.000 us/op").endsWith("2.000 ms/op");
    }

    @Test
    void theFilterFindsCountersAndTheChipsCountWhatItFound() {
        show(COMPARE);

        browser.type("input", "TENSOR.ops");
        assertThat(browser.texts(".found")).hasSize(2).allMatch(text -> text.startsWith("gpu.tensor.ops: 0"));
        assertThat(browser.texts(".chips .chip")).containsExactly("0 regression", "1 improvement", "1 same");
        browser.click(".chip.same");
        assertThat(browser.texts(".row .badge")).containsExactly("same");

        show(HISTORY);
        browser.type("input", "m31 alloc");
        assertThat(browser.texts("figcaption")).containsExactly("gc.alloc.rate.norm");
        assertThat(browser.texts(".tools .chip")).containsExactly("0 stepped");
    }

    @Test
    void theKeyboardReachesEverythingAndKeepsItsPlace() {
        show(COMPARE);
        String colour = "getComputedStyle(document.body).backgroundColor";
        String light = browser.evaluate(colour).asString();

        browser.press(Browser.Key.TAB, Browser.Key.ENTER);
        assertThat(browser.evaluate(colour).asString()).isNotEqualTo(light);
        browser.press(Browser.Key.TAB, Browser.Key.TAB, Browser.Key.TAB, Browser.Key.SPACE);
        assertThat(browser.texts(".row")).hasSize(1);
        assertThat(browser.focused()).isEqualTo("1 improvement");
        browser.press(Browser.Key.TAB, Browser.Key.TAB, Browser.Key.TAB, Browser.Key.ENTER);
        assertThat(browser.texts("th[aria-sort]")).containsExactly("Benchmark");
        assertThat(browser.focused()).isEqualTo("Benchmark");
        browser.press(
                Browser.Key.TAB, Browser.Key.TAB, Browser.Key.TAB, Browser.Key.TAB, Browser.Key.TAB, Browser.Key.SPACE);
        assertThat(browser.texts(".details")).hasSize(1);

        for (String command : List.of(MANY, HISTORY)) {
            show(command);
            browser.focus(".more");
            browser.press(Browser.Key.ENTER);
            assertThat(browser.focused()).endsWith(command.equals(MANY) ? "m200" : "m30");
        }
    }

    @Test
    void aRunsFigureIsHadByKeyOrTap() {
        show(HISTORY, 390);
        assertThat(browser.texts(".readout").getFirst()).isEqualTo("nightly-40: 150.4 us/op");

        browser.focus("[role=slider]");
        browser.press(Browser.Key.HOME, Browser.Key.RIGHT, Browser.Key.RIGHT, Browser.Key.LEFT);
        assertThat(browser.texts(".readout").getFirst()).isEqualTo("nightly-2: 100.02 us/op");
        browser.tap("[role=slider]");
        assertThat(browser.texts(".readout").getFirst()).matches("nightly-1\\d: 100\\.1\\d? us/op");
    }

    @ParameterizedTest
    @ValueSource(ints = {390, 1024, 1280})
    void nothingIsCutOrOutOfView(int width) {
        for (String command : List.of(COMPARE, VARIANTS, HISTORY)) {
            show(command, width);
            browser.evaluate("document.querySelectorAll('.name[aria-expanded=false]').forEach(name => name.click())");

            assertThat(browser.evaluate("""
                            [...document.querySelectorAll('main *:not(svg *)')].filter(e => {
                              const frame = (e.closest('.card') ?? document.body).getBoundingClientRect();
                              return e.getBoundingClientRect().right > Math.min(frame.right, innerWidth) + 1
                                || e.tagName !== 'svg' && e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1;
                            }).slice(-3).map(e => e.outerHTML.slice(0, 200))""")).as(command).isEmpty();
            assertThat(each("svg", "e.getBoundingClientRect().width / e.viewBox.baseVal.width > 0.85"))
                    .as("no plot has shrunk")
                    .containsOnly("true");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {COMPARE, VARIANTS})
    void aNameStaysText(String command) {
        show(command);
        openOnly("product img");

        assertThat(browser.texts(".name").getLast()).contains(MARKUP);
        assertThat(browser.texts(".full").getLast()).contains(MARKUP);
        assertThat(browser.texts("img")).isEmpty();
    }
}
