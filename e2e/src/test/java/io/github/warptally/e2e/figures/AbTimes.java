package io.github.warptally.e2e.figures;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.figures.Timeline.Span;
import io.github.warptally.e2e.rig.Cli;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The time that {@code ab} spends on unchanged code, beside the time in which JMH merely starts its forks. */
final class AbTimes {
    /** Identical builds never fail, so head differs in this file. */
    static final String UNUSED = "unused";

    private static final Pattern AB_FORK = Pattern.compile("\\[.*] fork \\d+, (?:base|head): (.*) avgt.*");
    private static final String BARE_FORK = "# Fork: ";
    private static final String SHORTEST = " -wi 0 -i 1 -r 1ms";
    private static final int FEWEST_FORKS = 6;

    private AbTimes() {}

    /**
     * Runs {@code ab} so many times over the lessons that the pattern selects, and JMH once with so many bare forks of each.
     * With no bare forks, the times stand alone.
     */
    static void unchanged(int runs, int bareForks, String pattern) throws IOException, InterruptedException {
        Cli first = lessons();
        List<Double> bare = bareForks == 0
                ? List.of()
                : bare(first, pattern + SHORTEST + " -f " + bareForks).stream()
                        .map(Span::seconds)
                        .toList();
        for (int run = 0; run < runs; run++) {
            Cli cli = run == 0 ? first : lessons();
            Timeline ab = Timeline.of(cli.process("ab --out out base.jar head.jar -- " + pattern));
            System.out.println(ab.console().replaceAll("(?m)^" + AB_FORK.pattern() + "\n", ""));
            Map<String, List<Double>> forks = forks(ab).stream()
                    .collect(groupingBy(AbTimes::benchmark, LinkedHashMap::new, mapping(Span::seconds, toList())));
            Figures.printHeader("Benchmark", "Forks", "ab, s", "Six bare forks, s", "More, s");
            // Both take the benchmarks in JMH's order.
            int next = 0;
            for (Map.Entry<String, List<Double>> benchmark : forks.entrySet()) {
                double six = bare.size() == forks.size() * bareForks
                        ? FEWEST_FORKS * sum(bare.subList(next, next + bareForks)) / bareForks
                        : Double.NaN;
                next += bareForks;
                double own = sum(benchmark.getValue());
                Figures.printRow(
                        benchmark.getKey(), benchmark.getValue().size(), tenths(own), tenths(six), tenths(own - six));
            }
            double inForks = forks.values().stream().mapToDouble(AbTimes::sum).sum();
            System.out.println("\nExit " + ab.status() + " after " + tenths(ab.seconds()) + " s, of which "
                    + tenths(ab.seconds() - inForks) + " s were outside the forks, in " + cli.folder() + "\n");
        }
    }

    private static Cli lessons() throws IOException {
        Cli cli = Cli.beside(Figures.JMH);
        cli.build("base.jar", Map.of());
        cli.build("head.jar", Map.of(UNUSED, new byte[1]));
        return cli;
    }

    /** Times so many forks a side of a benchmark that needs no GPU. The first forks also start the hosts' JMH. */
    static void forkCost(int forks) throws IOException, InterruptedException {
        Cli cli = Cli.beside(Figures.JMH);
        cli.buildPaced("base.jar");
        cli.buildPaced("head.jar");
        String options = "Steady" + SHORTEST + " -f ";
        Figures.printHeader("A fork of", "Seconds", "90 % interval");
        printCost("JMH", bare(cli, options + 2 * forks));
        for (String counters : List.of(" --no-counters", "")) {
            String ab = "ab" + counters + " --explain-time 0 --max-forks " + forks + " base.jar head.jar -- ";
            printCost("ab" + counters, forks(Timeline.of(cli.process(ab + options + forks))));
        }
    }

    private static void printCost(String name, List<Span> forks) {
        double[] seconds =
                Figures.interval(forks.stream().skip(2).map(Span::seconds).toList());
        Figures.printRow(name, "%.3f".formatted(seconds[0]), "%.3f to %.3f".formatted(seconds[1], seconds[2]));
    }

    private static List<Span> bare(Cli cli, String options) throws IOException, InterruptedException {
        ProcessBuilder builder = cli.process(options);
        builder.command().set(builder.command().indexOf("-jar") + 1, "base.jar");
        Timeline jmh = Timeline.of(builder);
        assertThat(jmh.console()).doesNotContain("<failure>", "<forked VM failed");
        return jmh.spans(
                line -> line.startsWith(BARE_FORK),
                line -> line.startsWith("# Run progress") || line.startsWith("# Run complete"));
    }

    private static List<Span> forks(Timeline ab) {
        return ab.spans(AB_FORK.asMatchPredicate(), _ -> true);
    }

    private static String benchmark(Span fork) {
        return AB_FORK.matcher(fork.text()).replaceFirst("$1");
    }

    private static double sum(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).sum();
    }

    private static String tenths(double seconds) {
        return "%.1f".formatted(seconds);
    }
}
