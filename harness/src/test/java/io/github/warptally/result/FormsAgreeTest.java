package io.github.warptally.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.RunResult;

/** One run, written by JMH's own code in each of its forms, reads back as the same benchmarks and counters. */
class FormsAgreeTest {
    private static final List<String> VALUES = List.of(
            "1",
            "-1",
            "1.5",
            "a b",
            "a  b",
            "run",
            "run ",
            " led",
            "",
            "N/A",
            "x,y",
            "x, y",
            "ss",
            "a avgt 5",
            "ü;\"q\"",
            "<b>",
            "p = q",
            "a, b = c",
            "(x)",
            "[5s]",
            "{k:[1]}",
            "a|b",
            "a\\b",
            "#1",
            "5 ns/op");
    private static final List<String> PREFIXES = List.of(
            "",
            "[info] ",
            "     [java] ",
            "2027-01-02T11:13:%02d.1234567Z ",
            "\u001b[0m[\u001b[0minfo\u001b[0m] ",
            "[11:13:%02d] [INFO] ",
            "bench-1  | ",
            "benchmark\tRun JMH\t2027-01-02T11:13:%02d.12Z ",
            "#12 %d.5 ",
            "Jan 02 11:13:%02d host java[77]: ",
            "> ",
            " * ",
            "    ");

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static List<Bench> suite(Random random) {
        List<Bench> benches = new ArrayList<>();
        for (int method = random.nextInt(3); method >= 0; method--) {
            Mode mode = any(random, List.of(Mode.Throughput, Mode.AverageTime, Mode.SampleTime, Mode.SingleShotTime));
            TimeUnit unit = any(random, List.of(TimeUnit.MICROSECONDS, TimeUnit.MILLISECONDS));
            int params = random.nextInt(3);
            int forks = 1 + random.nextInt(3);
            int threads = 1 + random.nextInt(2);
            for (int value : random.ints(0, VALUES.size())
                    .distinct()
                    .limit(params == 0 ? 1 : 2)
                    // A table shows both as nothing.
                    .map(value -> VALUES.get(value).equals("N/A") && params == 1 ? 0 : value)
                    .distinct()
                    .toArray()) {
                double[][] sparse = Bench.noisy(random, 7, forks, 0.1);
                sparse[0][random.nextInt(5)] = Double.NaN;
                var bench = new Bench("m" + method, Bench.noisy(random, 1e4 * (1 + random.nextInt(50)), forks, 0.02))
                        .in(mode, unit)
                        .threads(threads)
                        .counter("gpu.dram.read", "B/op", Bench.noisy(random, 5e8, forks, 0.01))
                        .counter("bytesOut", "#", AggregationPolicy.SUM, Bench.noisy(random, 100, forks, 0.1))
                        .counter("spilled", "MB", AggregationPolicy.SUM, Bench.noisy(random, 30, forks, 0.1))
                        .counter("peak", "MB", AggregationPolicy.MAX, Bench.noisy(random, 30, forks, 0.1))
                        .counter("gc.time", "ms", AggregationPolicy.SUM, sparse);
                for (int p = params; p > 0; p--) {
                    bench.param("p" + p, p == 1 ? VALUES.get(value) : "v" + value + any(random, VALUES));
                }
                benches.add(bench);
            }
        }
        return benches;
    }

    private static List<Measurement> read(String text) {
        return Run.read(List.of(Scratch.file(text))).measurements();
    }

    private static String prefixed(String text, Random random) {
        String prefix = any(random, PREFIXES);
        UnaryOperator<String> decorate = line -> prefix.formatted(random.nextInt(60)) + line;
        return text.lines().map(decorate).collect(Collectors.joining("\n"));
    }

    @Property(tries = 60, seed = "1")
    void everyFormGivesTheSameBenchmarksParametersAndCounters(@ForAll long seed) {
        var random = new Random(seed);
        List<Bench> benches = suite(random);
        Locale locale = any(random, List.of(Locale.ROOT, Locale.GERMANY));
        List<RunResult> truths = benches.stream().map(Bench::result).toList();
        List<Measurement> json = read(Form.JSON.text(locale, benches));

        for (Form form : Form.values()) {
            String text = form.text(locale, benches);
            text = form == Form.TEXT || form == Form.LOG ? prefixed(text, random) : text;
            List<Measurement> read = read(text);

            assertThat(read).as(text).hasSameSizeAs(benches);
            KeyIndex index = KeyIndex.ofDistinct(read);
            for (int i = 0; i < read.size(); i++) {
                assertThat(index.find(json.get(i).key())).as(text).containsExactly(i);
                assertKey(form, read.get(i).key(), truths.get(i).getParams());
                assertFigures(form, read.get(i), json.get(i), truths.get(i));
            }
        }
    }

    private static void assertKey(Form form, Key key, BenchmarkParams truth) {
        assertThat(key.benchmark()).isEqualTo(form == Form.TEXT ? key.shortName() : truth.getBenchmark());
        assertThat(key.mode()).isEqualTo(truth.getMode().shortLabel());
        assertThat(key.threads()).isEqualTo(form == Form.TEXT ? Key.UNKNOWN_THREADS : truth.getThreads());
        assertThat(truth.getParamsKeys()).containsAll(key.params().keySet());
        for (String name : truth.getParamsKeys()) {
            String value = truth.getParam(name);
            // What a text table does not print cannot be read from it.
            assertThat(key.params().get(name))
                    .as(form + " " + key)
                    .isEqualTo(form != Form.TEXT ? value : value.equals("N/A") ? null : value.stripLeading());
        }
    }

    private static void assertFigures(Form form, Measurement read, Measurement json, RunResult truth) {
        Series score = read.score();
        boolean raw = form == Form.JSON || form == Form.LOG;
        int iterations = 5 * truth.getParams().getForks();
        assertThat(score.unit()).isEqualTo(truth.getPrimaryResult().getScoreUnit());
        assertThat(score.score()).isCloseTo(truth.getPrimaryResult().getScore(), within(score.rounding() * 1.001));
        assertThat(score.raw()).isEqualTo(raw);
        assertThat(score.forks().iterations()).isEqualTo(raw ? iterations : 1);
        assertThat(score.forks().mean()).isCloseTo(score.score(), within(2 * score.rounding() + 1e-6));
        assertThat(read.metrics().keySet())
                .isEqualTo(truth.getSecondaryResults().keySet());
        for (String name : List.of("gpu.dram.read", "bytesOut", "spilled", "peak", "gc.time")) {
            Series counter = read.metrics().get(name);
            double printed = truth.getSecondaryResults().get(name).getScore();
            boolean sum = !name.equals("gpu.dram.read") && !name.equals("peak");
            assertThat(counter.score()).isCloseTo(printed, within(0.001));
            assertThat(counter.raw()).isEqualTo(raw);
            assertThat((name.equals("bytesOut")
                                    ? counter
                                    : counter.countedLike(json.metrics().get(name)))
                            .typical())
                    .as(form + " " + name)
                    .isCloseTo(sum ? printed / iterations : printed, within(0.001));
        }
    }

    @Property(tries = 60, seed = "2")
    void aLogThatIsCutAnywhereGivesWhatFinishedAndSaysSo(@ForAll long seed) {
        var random = new Random(seed);
        String whole = Form.LOG.text(Locale.ROOT, suite(random));
        List<Measurement> all = read(whole);
        int first = whole.indexOf("Secondary result");
        String part = whole.substring(0, random.nextInt(first, whole.indexOf("\nBenchmark ") + 200));

        Run run = Run.read(List.of(Scratch.file(part)));

        long finished =
                part.lines().filter(line -> line.startsWith("Result \"")).count();
        assertThat(run.interruptions()).as(part).singleElement().asString().contains("cut short");
        assertThat(run.measurements().size()).isBetween((int) finished - 1, (int) finished);
        for (int i = 0; i < run.measurements().size(); i++) {
            Series score = run.measurements().get(i).score();
            assertThat(score.score()).isEqualTo(all.get(i).score().score());
            assertThat(score.forks().means())
                    .isEqualTo(all.get(i).score().forks().means());
        }
    }
}
