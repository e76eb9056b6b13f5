package io.github.warptally.samples.figures;

import io.github.warptally.samples.rig.Jmh;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Measures what the docs claim of a real GPU, and prints it as Markdown. These are benchmarks, not tests. */
public final class Figures {
    static final Jmh JMH = Jmh.onThisMachine();

    private Figures() {}

    public static void main(String[] args) throws Exception {
        switch (args.length == 0 ? "" : args[0]) {
            case "shift" ->
                Shift.measure(Integer.parseInt(args[1]), args[2], List.of(args).subList(3, args.length));
            case "backends" -> Backends.measure(args[1]);
            case "cpu" -> Processor.measure(Integer.parseInt(args[1]), args[2]);
            case "accuracy" ->
                Accuracy.measure(
                        args.length > 1
                                ? String.join(" ", List.of(args).subList(1, args.length))
                                : "Lesson[1-4] Workload");
            case "ab" -> Verdicts.measure(List.of(args).subList(1, args.length));
            case "depth" ->
                Depth.accuracy(
                        args.length > 1
                                ? String.join(" ", List.of(args).subList(1, args.length))
                                : "Lesson[1-4] Workload");
            case "depth-alike" -> Depth.alike();
            case "depth-cost" -> Depth.cost();
            case "cost" -> Cost.measure();
            case "endurance" -> Endurance.measure();
            default -> System.out.println("""
                    figures shift ROUNDS PROF WORKLOAD... JMH's score and wall time with and without counting (empty async graph saxpy fp32)
                    figures accuracy [JMH ARGUMENT...]   every metric against Nsight Compute, which must be on PATH
                    figures ab RUN...                    ab on saxpy: "same", or N for a build in which one block in N reads more
                    figures cost                         wall time added to an iteration
                    figures backends PAPI                backend=papi against backend=cupti, with the PAPI at that place
                    figures cpu ROUNDS OPTIONS           cpu-counters beside perfnorm, its shift and its cost; needs no GPU
                    figures depth [JMH ARGUMENT...]      the metrics of the further passes against Nsight Compute
                    figures depth-alike                  the L2 hit rate and bank conflicts, with both tools seeing the same launches
                    figures depth-cost                   the wall time of metrics=all, beside Nsight Compute's
                    figures endurance                    memory, processor time and energy over long runs""");
        }
    }

    static void printRow(Object... cells) {
        System.out.println(Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    static void printHeader(String... titles) {
        printRow((Object[]) titles);
        System.out.println("|" + "---|".repeat(titles.length));
    }

    /** The mean and its 90 % interval. */
    static double[] interval(List<Double> values) {
        var statistics = new SummaryStatistics();
        values.forEach(statistics::addValue);
        double half = new TDistribution(values.size() - 1).inverseCumulativeProbability(0.95)
                * statistics.getStandardDeviation()
                / Math.sqrt(values.size());
        return new double[] {statistics.getMean(), statistics.getMean() - half, statistics.getMean() + half};
    }
}
