package io.github.warptally.e2e.figures;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes seeded results in JMH's forms. They are of one method, with a row for each set of its two parameters.
 *
 * @param bins of each iteration's histogram in sample mode, or 0 for an average time
 * @param slow whether every tenth row takes three times as long
 */
record MadeUpRun(int rows, int forks, int iterations, int counters, int bins, boolean slow, long seed) {
    static final String BENCHMARK = "demo.Codec.decode";

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int SIZES = 5;

    static MadeUpRun of(int rows, int forks, int iterations, int counters) {
        return new MadeUpRun(rows, forks, iterations, counters, 0, false, 0);
    }

    MadeUpRun sampled(int histogramBins) {
        return new MadeUpRun(rows, forks, iterations, counters, histogramBins, slow, seed);
    }

    /** Other forks of the same benchmarks. */
    MadeUpRun again(int run, boolean slower) {
        return new MadeUpRun(rows, forks, iterations, counters, bins, slower, run);
    }

    static String codec(int row) {
        return "codec" + row / SIZES;
    }

    static String size(int row) {
        return String.valueOf(16 << row % SIZES);
    }

    /** By fork and iteration. Metric 0 is the score. */
    private double[][] values(int row, int metric) {
        var random = new SplittableRandom(
                List.of(seed * 1_000_003, row * 100_003L, metric).hashCode());
        double level = (100 + row % 997 + metric) * (slow && row % 10 == 0 ? 3 : 1);
        double[][] values = new double[forks][];
        for (int fork = 0; fork < forks; fork++) {
            double mean = level * random.nextGaussian(1, 0.01);
            values[fork] = random.doubles(iterations, 0.99 * mean, 1.01 * mean).toArray();
        }
        return values;
    }

    private double score(int row, int metric) {
        double sum = 0;
        for (double[] fork : values(row, metric)) {
            for (double value : fork) {
                sum += value;
            }
        }
        return sum / forks / iterations;
    }

    void json(Path file) throws IOException {
        json(file, IntStream.range(0, rows));
    }

    void json(Path file, IntStream someRows) throws IOException {
        Files.createDirectories(file.getParent());
        try (var out = MAPPER.writerWithDefaultPrettyPrinter().writeValuesAsArray(file.toFile())) {
            for (int row : someRows.toArray()) {
                ObjectNode result = MAPPER.createObjectNode()
                        .put("jmhVersion", "1.37")
                        .put("benchmark", BENCHMARK)
                        .put("mode", bins == 0 ? "avgt" : "sample")
                        .put("threads", 1)
                        .put("forks", forks)
                        .put("jdkVersion", "21.0.5")
                        .put("measurementIterations", iterations)
                        .put("measurementTime", "1 s");
                result.putObject("params").put("codec", codec(row)).put("size", size(row));
                metric(result.putObject("primaryMetric"), row, 0);
                ObjectNode secondary = result.putObject("secondaryMetrics");
                for (int counter = 1; counter <= counters; counter++) {
                    metric(secondary.putObject("event" + counter), row, counter);
                }
                out.write(result);
            }
        }
    }

    private void metric(ObjectNode json, int row, int metric) {
        double score = score(row, metric);
        json.put("score", score).put("scoreError", score / 100).put("scoreUnit", unit(metric));
        if (bins == 0 || metric > 0) {
            json.putPOJO("rawData", values(row, metric));
            return;
        }
        ArrayNode histograms = json.putArray("rawDataHistogram");
        for (double[] fork : values(row, metric)) {
            ArrayNode ofFork = histograms.addArray();
            for (double mean : fork) {
                ArrayNode histogram = ofFork.addArray();
                for (int bin = 0; bin < bins; bin++) {
                    histogram.addArray().add(mean * (0.5 + (bin + 0.5) / bins)).add(7);
                }
            }
        }
    }

    private static String unit(int metric) {
        return metric == 0 ? "ns/op" : "#/op";
    }

    void csv(Path file) throws IOException {
        try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println("Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit,Param: codec,Param: size");
            summary(out, "\"" + BENCHMARK + "%s\",avgt,1,%4$d,%5$f,%6$f,%7$s,%2$s,%3$s%n");
        }
    }

    void table(Path file) throws IOException {
        try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
            table(out);
        }
    }

    private void table(PrintWriter out) {
        out.printf("%-24s %10s %7s  Mode  Cnt %10s   %8s  Units%n", "Benchmark", "(codec)", "(size)", "Score", "Error");
        summary(out, "Codec.decode%-12s %10s %7s  avgt %4d %10.3f ± %8.3f %6s%n");
    }

    private void summary(PrintWriter out, String format) {
        for (int row = 0; row < rows; row++) {
            for (int metric = 0; metric <= counters; metric++) {
                double score = score(row, metric);
                String name = metric == 0 ? "" : ":event" + metric;
                out.printf(
                        Locale.ROOT,
                        format,
                        name,
                        codec(row),
                        size(row),
                        forks * iterations,
                        score,
                        score / 100,
                        unit(metric));
            }
        }
    }

    /** A console log, in which the benchmark prints so many lines of its own in each fork. */
    void log(Path file, int chatter) throws IOException {
        String printed = IntStream.range(0, chatter)
                .mapToObj(line -> "12:00:00.000 [worker-1] INFO demo.Codec - Loaded block " + line + " in 3 ms\n")
                .collect(joining());
        try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
            for (int row = 0; row < rows; row++) {
                out.printf("""
                        # JMH version: 1.37
                        # VM version: JDK 21.0.5, OpenJDK 64-Bit Server VM, 21.0.5+11
                        # Warmup: <none>
                        # Measurement: %d iterations, 1 s each
                        # Threads: 1 thread, will synchronize iterations
                        # Benchmark mode: Average time, time/op
                        # Benchmark: %s
                        # Parameters: (codec = %s, size = %s)
                        """, iterations, BENCHMARK, codec(row), size(row));
                double[][] values = values(row, 0);
                for (int fork = 0; fork < forks; fork++) {
                    out.printf("%n# Fork: %d of %d%n%s", fork + 1, forks, printed);
                    for (int i = 0; i < iterations; i++) {
                        out.printf(Locale.ROOT, "Iteration %3d: %.3f ns/op%n", i + 1, values[fork][i]);
                    }
                }
                out.printf(Locale.ROOT, "%n%nResult \"%s\":%n  %.3f ns/op%n%n%n", BENCHMARK, score(row, 0));
            }
            out.printf("# Run complete. Total time: 01:00:00%n%n");
            table(out);
        }
    }
}
