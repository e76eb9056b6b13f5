package io.github.warptally.e2e.figures;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** A profiler for the fork's resident memory, and for the wall time of an iteration. */
public final class Footprint implements InternalProfiler {
    /** JMH starts profilers in order, so named first it spans the others. */
    static final String OPTION = " -prof " + Footprint.class.getName();

    private long startNanos;

    @Override
    public String getDescription() {
        return "resident memory and wall time";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        startNanos = System.nanoTime();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double nanos = (double) (System.nanoTime() - startNanos);

        return List.of(
                new ScalarResult(
                        "resident", residentMegabytes(ProcessHandle.current().pid()), "MB", AggregationPolicy.AVG),
                new ScalarResult("wall", nanos / 1e6, "ms", AggregationPolicy.AVG));
    }

    static double residentMegabytes(long process) {
        try (Stream<String> status = Files.lines(Path.of("/proc/" + process + "/status"))) {
            return 1024
                    / 1e6
                    * Double.parseDouble(status.filter(line -> line.startsWith("VmRSS"))
                            .findFirst()
                            .orElseThrow()
                            .replaceAll("\\D", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
