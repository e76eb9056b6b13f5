package io.github.warptally.result;

import io.github.warptally.diagnosis.Findings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Adds what the profilers left beside a result file. Every report works without it, so its faults are only noted. */
public final class SideFileReader {
    public static final String SUFFIX = ".warptally.json";

    private static final int FORMAT_VERSION = 1;

    private static final int STALLS_NAMED = 3;
    /** Comparing two listings takes memory by the square of their length. */
    private static final int LONGEST_LISTING = 4096;

    private final JsonCursor json;
    private final List<Measurement> measurements;
    private final KeyIndex index = new KeyIndex();
    private boolean stale;

    private SideFileReader(JsonCursor json, List<Measurement> measurements) {
        this.json = json;
        this.measurements = new ArrayList<>(measurements);
        measurements.forEach(measurement -> index.add(measurement.key()));
    }

    static Run annotate(Run run, Path result) {
        Path file = Path.of(result + SUFFIX);
        if (!Files.isRegularFile(file)) {
            return run;
        }
        try (Reader text = ResultFile.open(file)) {
            SideFileReader read =
                    JsonCursor.read(text, file, json -> new SideFileReader(json, run.measurements()).entries());
            return new Run(
                    read.measurements,
                    run.crashed(),
                    read.stale ? List.of(file + " has entries from another run, which were not used.") : List.of(),
                    run.interruptions());
        } catch (InputException | IOException e) {
            return new Run(
                    run.measurements(),
                    run.crashed(),
                    List.of("A side file was not used. " + e.getMessage()),
                    run.interruptions());
        }
    }

    private SideFileReader entries() {
        json.expect(json.next(), "The file is empty");
        json.expectObject("A side file");
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            if (field.equals("version") && json.number() > FORMAT_VERSION) {
                throw new InputException(json.origin(), "A newer warptally wrote it. Upgrade to read it.");
            } else if (field.equals("benchmarks")) {
                json.expectArray(field);
                while (json.next()) {
                    entry();
                }
            } else {
                json.skip();
            }
        }
        return this;
    }

    private void entry() {
        json.expectObject("An entry");
        Map<String, String> texts = new HashMap<>();
        SortedMap<String, String> params = new TreeMap<>();
        Map<Fact, Set<String>> facts = new EnumMap<>(Fact.class);
        List<String> remarks = new ArrayList<>();
        List<String> withheld = new ArrayList<>();
        List<KernelDetails.Kernel> kernels = new ArrayList<>();
        List<KernelDetails.HotLine> hotLines = new ArrayList<>();
        List<KernelDetails.Finding> findings = new ArrayList<>();
        List<String> ruledOut = List.of();
        double gain = Double.NaN;
        int threads = Key.UNKNOWN_THREADS;
        double score = Double.NaN;
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "benchmark", "mode", "limit", "limitKind" -> texts.put(field, json.text());
                case "limitGain" -> gain = json.number();
                case "findings" -> objects().forEach(finding -> findings.add(finding(finding)));
                case "ruledOut" -> ruledOut = json.texts();
                case "params" -> params = JsonResults.params(json);
                case "threads" -> threads = json.positiveInteger();
                case "score" -> score = json.number();
                case "notes" -> remarks.addAll(json.texts());
                case "gpus" -> {
                    for (Map<String, List<String>> gpu : objects()) {
                        facts.computeIfAbsent(Fact.GPU, _ -> new TreeSet<>())
                                .addAll(gpu.getOrDefault("name", List.of()));
                        facts.computeIfAbsent(Fact.DRIVER, _ -> new TreeSet<>())
                                .addAll(gpu.getOrDefault("driver", List.of()));
                    }
                }
                case "kernels" -> objects().forEach(kernel -> kernels.add(kernel(kernel)));
                case "hotLines" ->
                    objects()
                            .forEach(line -> hotLines.add(new KernelDetails.HotLine(
                                    text(line, "kernel"),
                                    text(line, "place"),
                                    number(line, "share"),
                                    line.getOrDefault("stalls", List.of()).stream()
                                            .limit(STALLS_NAMED)
                                            .collect(Collectors.joining(", ")),
                                    text(line, "sass"))));
                case "withheld" -> {
                    for (Map<String, List<String>> omission : objects()) {
                        List<String> labels = omission.getOrDefault("metrics", List.of());
                        // A few are withheld in nearly every run. Nearly all at once cast doubt on the score too.
                        (labels.size() > Findings.Omission.MOST_NAMED ? remarks : withheld)
                                .add("Withheld " + Findings.Omission.name(labels) + ": "
                                        + String.join(" ", omission.getOrDefault("reason", List.of())));
                    }
                }
                default -> json.skip();
            }
        }
        var key = new Key(texts.getOrDefault("benchmark", ""), params, texts.getOrDefault("mode", ""), threads);
        for (int place : index.find(key)) {
            Measurement known = measurements.get(place);
            if (Series.near(known.score().score(), score, known.score().rounding())) {
                facts.putAll(known.facts());
                measurements.set(
                        place,
                        new Measurement(
                                key,
                                known.score(),
                                known.metrics(),
                                facts,
                                texts.get("limit"),
                                remarks,
                                withheld,
                                new KernelDetails(
                                        kernels,
                                        hotLines,
                                        new KernelDetails.Limits(texts.get("limitKind"), gain, findings, ruledOut)),
                                known.origin()));
                return;
            }
        }
        stale = true;
    }

    private KernelDetails.Kernel kernel(Map<String, List<String>> fields) {
        Map<String, String> traits = new LinkedHashMap<>();
        for (String name : List.of("grid", "block", "registers", "sharedBytes", "localBytes", "occupancy", "limiter")) {
            traits.put(name, text(fields, name));
        }
        return new KernelDetails.Kernel(
                text(fields, "name"),
                number(fields, "launches"),
                number(fields, "nanos"),
                traits,
                fields.containsKey("codeChecksum")
                        ? new KernelDetails.Code(
                                text(fields, "codeChecksum"),
                                number(fields, "codeBytes"),
                                fields.getOrDefault("sass", List.of()).stream()
                                        .limit(LONGEST_LISTING)
                                        .toList())
                        : null);
    }

    private KernelDetails.Finding finding(Map<String, List<String>> fields) {
        return new KernelDetails.Finding(
                text(fields, "kind"),
                text(fields, "text"),
                fields.containsKey("line") ? text(fields, "line") : null,
                number(fields, "gain"));
    }

    private static String text(Map<String, List<String>> fields, String name) {
        return String.join("x", fields.getOrDefault(name, List.of()));
    }

    private double number(Map<String, List<String>> fields, String name) {
        return PrintedNumber.parse(text(fields, name), json.origin()).value();
    }

    private List<String> percentages() {
        List<String> shares = new ArrayList<>();
        for (String name = json.nextField(); name != null; name = json.nextField()) {
            shares.add(name + " " + Math.round(json.number()) + " %");
        }
        return shares;
    }

    /** A list of flat objects, with each value as a list of texts. */
    private List<Map<String, List<String>>> objects() {
        json.expectArray("A list");
        List<Map<String, List<String>>> objects = new ArrayList<>();
        while (json.next()) {
            json.expectObject("An item");
            Map<String, List<String>> object = new HashMap<>();
            for (String field = json.nextField(); field != null; field = json.nextField()) {
                object.put(
                        field, json.atObject() ? percentages() : json.atArray() ? json.texts() : List.of(json.text()));
            }
            objects.add(object);
        }
        return objects;
    }
}
