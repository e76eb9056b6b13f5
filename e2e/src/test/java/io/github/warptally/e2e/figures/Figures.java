package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Jmh;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Measures what the docs claim of a real GPU, and prints it as Markdown. These are benchmarks, not tests. */
public final class Figures {
    static final Jmh JMH = Jmh.onThisMachine();

    /** Every measurement of an H100 in the docs, but those that need a PAPI or another jar. */
    private static final List<String> ALL = List.of(
            "shift 10 gpu-counters async",
            "shift 2 gpu-counters:diagnose=false empty graph saxpy fp32",
            "shift 1 gpu-counters:diagnose=false queue",
            "shift 4 gpu-counters cold",
            "forks 20 gpu-counters Workload -p kernel=empty",
            "forks 1000 gpu-counters Known.nothing",
            "cost",
            "fork-memory",
            "endurance",
            "accuracy",
            "ab 16 16 16 16 16",
            "ab-unchanged 5 2 Lesson[1-5]",
            "ab-cpu",
            "ab-cost 20",
            "shift 2 gpu-counters:metrics=all graph",
            "shift 2 gpu-kernels graph",
            "shift 2 gpu-hotspots graph",
            "profilers",
            "profilers-nsight",
            "diagnosis",
            "kernel-time",
            "depth",
            "depth-alike",
            "commands");

    private Figures() {}

    public static void main(String[] args) throws Exception {
        switch (args.length == 0 ? "" : args[0]) {
            case "all" -> all(List.of(args).subList(1, args.length));
            case "libraries" -> Libraries.measure(Path.of(args[1]));
            case "commands" -> Commands.measure(List.of(args).subList(1, args.length));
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
            case "profilers" -> ProfilerTimes.measure();
            case "profilers-nsight" -> ProfilerTimes.besideNsight();
            case "diagnosis" -> DiagnosisCost.measure();
            case "kernel-time" -> KernelTimes.measure();
            case "forks" ->
                Forks.measure(
                        Integer.parseInt(args[1]),
                        args[2],
                        String.join(" ", List.of(args).subList(3, args.length)));
            case "ab-unchanged" ->
                AbTimes.unchanged(
                        Integer.parseInt(args[1]),
                        Integer.parseInt(args[2]),
                        String.join(" ", List.of(args).subList(3, args.length)));
            case "ab-cpu" -> Verdicts.onTheProcessor();
            case "ab-cost" -> AbTimes.forkCost(Integer.parseInt(args[1]));
            case "cost" -> Cost.measure();
            case "fork-memory" -> Endurance.forkMemory();
            case "endurance" -> Endurance.measure();
            default -> System.out.println("""
                    figures all [LIBRARIES_JAR [PAPI]]   all of the GPU's figures, one after another
                    figures libraries JAR                each profiler on the benchmarks of samples/libraries
                    figures commands [GROUP...]          each command on small and large inputs (files forks cpu-counters machine); needs no GPU
                    figures shift ROUNDS PROF WORKLOAD... JMH's score with and without counting (any of empty async graph saxpy fp32; or queue; or cold)
                    figures accuracy [JMH ARGUMENT...]   every metric against Nsight Compute, which must be on PATH
                    figures ab RUN...                    ab on saxpy: "same", or N for a build in which one block in N reads more
                    figures forks N PROF JMH_ARGUMENT... wall time added to a fork, and the recorder's memory over N forks
                    figures ab-unchanged RUNS BARE PATTERN ab's time on unchanged lessons, beside that of BARE forks of each
                    figures ab-cpu                       ab on a CPU benchmark that is 40 % slower
                    figures ab-cost N                    the time of a fork in ab and in JMH, over N forks
                    figures fork-memory                  resident memory added to a fork
                    figures cost                         wall time added to an iteration
                    figures backends PAPI                backend=papi against backend=cupti, with the PAPI at that place
                    figures cpu ROUNDS OPTIONS           cpu-counters beside perfnorm, its shift and its cost; needs no GPU
                    figures depth [JMH ARGUMENT...]      the metrics of the further passes against Nsight Compute
                    figures depth-alike                  the L2 hit rate and bank conflicts, with both tools seeing the same launches
                    figures profilers                    the wall time of each profiler, on a small and a large operation
                    figures profilers-nsight             the same on 200 launches, beside Nsight Compute's
                    figures diagnosis                    the time and the shift that the search for a bottleneck adds
                    figures kernel-time                  gpu.kernel.time against Nsight Compute
                    figures endurance                    dispatches and energy over an iteration of a minute""");
        }
    }

    private static void all(List<String> extras) throws Exception {
        List<List<String>> commands = new ArrayList<>(
                ALL.stream().map(line -> List.of(line.split(" "))).toList());
        for (int i = 0; i < extras.size(); i++) {
            commands.add(List.of(i == 0 ? "libraries" : "backends", extras.get(i)));
        }
        for (List<String> command : commands) {
            System.out.println("\n## figures " + String.join(" ", command) + "\n");
            main(command.toArray(String[]::new));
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
