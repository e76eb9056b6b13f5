package io.github.warptally.host;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The benchmarks that JMH's options select from the class path. */
final class Benchmarks {
    private final Options options;
    private final Set<BenchmarkListEntry> entries;

    Benchmarks(Options options) {
        this.options = options;
        entries = BenchmarkList.defaultList()
                .find(
                        OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                        options.getIncludes(),
                        options.getExcludes());
    }

    /** Whether this JVM cannot load them, and one that loads classes up to that version can. */
    boolean needJavaOf(int classVersion) throws IOException {
        int newest = 0;
        for (BenchmarkListEntry entry : entries) {
            newest = Math.max(newest, Math.max(version(entry.generatedTarget()), version(entry.getUserClassQName())));
        }
        return newest > Double.parseDouble(System.getProperty("java.class.version")) && newest <= classVersion;
    }

    private static int version(String className) throws IOException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(className.replace('.', '/') + ".class")) {
            if (file == null) {
                return 0;
            }
            DataInputStream header = new DataInputStream(file);
            return (int) header.readLong() & 0xffff;
        }
    }

    /** The JVM options that the first of them gets last. */
    Collection<String> appendedJvmOptions() {
        return options.getJvmArgsAppend()
                .orElse(entries.iterator().next().getJvmArgsAppend().orElse(Collections.emptyList()));
    }

    /** A message for each benchmark, mode and set of parameters. Its first word names all that, and its lengths follow. */
    Set<String> lines() {
        Set<String> lines = new LinkedHashSet<>();
        for (BenchmarkListEntry entry : entries) {
            for (Mode mode : modes(entry)) {
                for (List<String> words : withParameters(entry, mode)) {
                    List<String> line = new ArrayList<>(Collections.singleton(Protocol.line(words)));
                    lengths(entry, mode).forEach(value -> line.add(value.toString()));
                    lines.add(Protocol.line(line));
                }
            }
        }
        return lines;
    }

    private Collection<Mode> modes(BenchmarkListEntry entry) {
        Collection<Mode> modes =
                options.getBenchModes().isEmpty() ? Collections.singleton(entry.getMode()) : options.getBenchModes();
        return modes.contains(Mode.All) ? EnumSet.complementOf(EnumSet.of(Mode.All)) : modes;
    }

    private List<List<String>> withParameters(BenchmarkListEntry entry, Mode mode) {
        List<List<String>> cases = Collections.singletonList(Arrays.asList(entry.getUsername(), mode.shortLabel()));
        for (Map.Entry<String, String[]> param :
                entry.getParams().orElse(Collections.emptyMap()).entrySet()) {
            Collection<String> values = options.getParameter(param.getKey()).orElse(Arrays.asList(param.getValue()));
            if (values.isEmpty()) {
                // JMH refuses this benchmark if it is run.
                continue;
            }
            List<List<String>> longer = new ArrayList<>();
            for (List<String> words : cases) {
                for (String value : values) {
                    List<String> next = new ArrayList<>(words);
                    Collections.addAll(next, param.getKey(), value);
                    longer.add(next);
                }
            }
            cases = longer;
        }
        return cases;
    }

    /** The warm-up's and the measurement's iterations and nanoseconds, and whether they count calls instead of time. */
    private List<Object> lengths(BenchmarkListEntry entry, Mode mode) {
        int batch = Math.max(
                options.getWarmupBatchSize().orElse(entry.getWarmupBatchSize().orElse(1)),
                options.getMeasurementBatchSize()
                        .orElse(entry.getMeasurementBatchSize().orElse(1)));
        return Arrays.asList(
                options.getWarmupIterations().orElse(entry.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS)),
                options.getWarmupTime()
                        .orElse(entry.getWarmupTime().orElse(Defaults.WARMUP_TIME))
                        .convertTo(TimeUnit.NANOSECONDS),
                options.getMeasurementIterations()
                        .orElse(entry.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS)),
                options.getMeasurementTime()
                        .orElse(entry.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME))
                        .convertTo(TimeUnit.NANOSECONDS),
                mode == Mode.SingleShotTime || batch > 1);
    }
}
