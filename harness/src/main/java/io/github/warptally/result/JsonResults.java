package io.github.warptally.result;

import static java.util.Objects.requireNonNull;

import io.github.warptally.stats.Forks;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads JMH's JSON. */
final class JsonResults {
    private final JsonCursor json;
    private double[] buffer = new double[64];

    private JsonResults(JsonCursor json) {
        this.json = json;
    }

    static List<Measurement> read(Reader text, Path file) throws IOException {
        return JsonCursor.read(text, file, json -> new JsonResults(json).results());
    }

    private List<Measurement> results() {
        List<Measurement> results = new ArrayList<>();
        // Files that were joined with cat have several arrays.
        while (json.next()) {
            json.expectArray("The file");
            while (json.next()) {
                results.add(measurement());
            }
        }
        return results;
    }

    private Measurement measurement() {
        json.expectObject("A benchmark");
        Origin origin = json.origin();
        Map<String, String> texts = new HashMap<>();
        SortedMap<String, String> params = new TreeMap<>();
        Map<String, Series> labelled = new LinkedHashMap<>();
        Map<Fact, Set<String>> facts = new EnumMap<>(Fact.class);
        Series score = null;
        int threads = Key.UNKNOWN_THREADS;
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "benchmark", "mode", "vmName", "vmVersion", "jdkVersion" -> texts.put(field, json.text());
                case "threads" -> threads = json.positiveInteger();
                case "jmhVersion" -> facts.put(Fact.JMH, Set.of(json.text()));
                case "measurementBatchSize" ->
                    facts.put(Fact.BATCH_SIZE, Set.of(Long.toString(Math.round(json.number()))));
                case "jvmArgs" -> facts.put(Fact.JVM_OPTIONS, Set.of(String.join(" ", json.texts())));
                case "params" -> params = params(json);
                case "primaryMetric" -> {
                    json.expect(score == null, "A benchmark should have one 'primaryMetric'");
                    score = series();
                }
                case "secondaryMetrics" -> {
                    json.expectObject(field);
                    for (String label = json.nextField(); label != null; label = json.nextField()) {
                        labelled.put(label, series());
                    }
                }
                default -> json.skip();
            }
        }
        String benchmark = texts.get("benchmark");
        String mode = texts.get("mode");
        if (benchmark == null || mode == null || score == null) {
            throw new InputException(
                    origin,
                    "A benchmark needs 'benchmark', 'mode' and 'primaryMetric'. This is not one of JMH's results.");
        }
        String jdk = texts.get("jdkVersion");
        if (jdk != null) {
            String vm = (texts.getOrDefault("vmName", "") + " " + texts.getOrDefault("vmVersion", "")).strip();
            facts.put(Fact.JVM, Set.of(vm.isEmpty() ? "JDK " + jdk : "JDK " + jdk + ", " + vm));
        }
        var key = new Key(benchmark, params, mode, threads);
        Map<String, Series> metrics = new LinkedHashMap<>();
        labelled.forEach((label, series) -> metrics.put(Measurement.metricName(key, label), series));
        return Measurement.of(key, score, metrics, facts, origin);
    }

    static SortedMap<String, String> params(JsonCursor json) {
        json.expectObject("params");
        SortedMap<String, String> params = new TreeMap<>();
        for (String name = json.nextField(); name != null; name = json.nextField()) {
            params.put(name, json.text());
        }
        return params;
    }

    private Series series() {
        json.expectObject("A metric");
        Double score = null;
        String unit = null;
        List<double[]> forks = new ArrayList<>();
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "score" -> score = json.number();
                // A large file repeats a few units many thousand times.
                case "scoreUnit" -> unit = json.text().intern();
                case "rawData", "rawDataHistogram" -> {
                    json.expectArray(field);
                    while (json.next()) {
                        forks.add(fork());
                    }
                }
                default -> json.skip();
            }
        }
        json.expect(score != null && unit != null, "A metric needs 'score' and 'scoreUnit'");
        return Series.of(requireNonNull(unit), requireNonNull(score), Forks.of(forks), 0);
    }

    private double[] fork() {
        json.expectArray("A fork");
        int count = 0;
        while (json.next()) {
            double value = json.atArray() ? histogramMean() : json.number();
            if (count == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * count);
            }
            if (Double.isFinite(value)) {
                buffer[count++] = value;
            }
        }
        return Arrays.copyOf(buffer, count);
    }

    private double histogramMean() {
        double sum = 0;
        double samples = 0;
        while (json.next()) {
            String shape = "A histogram's bin should be a value and a count";
            json.expect(json.atArray() && json.next(), shape);
            double value = json.number();
            json.expect(json.next(), shape);
            double count = json.number();
            json.expect(!json.next(), shape);
            sum += value * count;
            samples += count;
        }
        return sum / samples;
    }
}
