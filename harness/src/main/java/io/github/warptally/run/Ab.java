package io.github.warptally.run;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Judge;
import io.github.warptally.compare.Ranking;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import io.github.warptally.run.JmhProcesses.Ending;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an experiment in rounds of one fork for each side that is still undecided. */
public final class Ab {
    /**
     * How to run and judge.
     *
     * @param axis what tells the variants apart, where there is one build
     */
    public record Settings(
            Rules rules,
            StoppingRule stoppingRule,
            @Nullable Axis axis,
            @Nullable Path out,
            @Nullable Duration maxTime) {}

    public static final String BASE = "base";
    public static final String HEAD = "head";
    public static final String VARIANTS = "variants";
    static final List<String> SIDES = List.of(BASE, HEAD, VARIANTS);

    private final Settings settings;
    private final JmhProcesses jmh;
    private final Progress progress;
    private final List<Contest> contests = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Ab(Settings settings, JmhProcesses jmh, Progress progress) {
        this.settings = settings;
        this.jmh = jmh;
        this.progress = progress;
    }

    public static Report run(Experiment experiment, Settings settings, Consumer<String> messages)
            throws IOException, InterruptedException {
        var progress = new Progress(messages, settings.maxTime);
        try (Workspace workspace = Workspace.open(settings.out, experiment);
                var jmh = new JmhProcesses(
                        workspace,
                        experiment.jmhOptions(),
                        () -> messages.accept(
                                "Stopped. The same command resumes with the forks in " + workspace.folder() + "."))) {
            var ab = new Ab(settings, jmh, progress);
            ab.plan(experiment.builds());
            if (settings.out == null) {
                messages.accept("The forks go to " + workspace.folder() + ".");
            }
            ab.runRounds();
            return ab.report();
        }
    }

    private void plan(List<Build> builds) throws IOException, InterruptedException {
        List<Job> first = jmh.list(builds.getFirst());
        List<Job> second = builds.size() > 1 ? jmh.list(builds.getLast()) : List.of();
        if (first.isEmpty() && second.isEmpty()) {
            throw new InputException("No benchmark matches JMH's options. List them with java -jar "
                    + builds.getLast().jar() + " -l.");
        }
        Collection<List<Job>> groups = settings.axis != null
                ? settings.axis.groups(first, Job::key)
                : Stream.concat(first.stream(), second.stream())
                        .collect(Collectors.groupingBy(Job::key, LinkedHashMap::new, Collectors.toList()))
                        .values();
        groups.forEach(jobs -> contests.add(new Contest(jobs, contests.size())));
        if (pairs() == 0) {
            throw new InputException(Comparison.NOTHING_IN_COMMON);
        }
    }

    private int pairs() {
        return contests.stream().mapToInt(Contest::pairs).sum();
    }

    private void runRounds() throws IOException, InterruptedException {
        for (int fork = 1;
                contests.stream().anyMatch(contest -> !contest.order(1).isEmpty());
                fork++) {
            Judge judge = settings.rules.judge(
                    pairs(), settings.stoppingRule.next(fork).share());
            for (Contest contest : contests) {
                if (!runForks(contest, fork)) {
                    outOfTime();
                    return;
                }
                contest.look(fork, settings.rules, judge, settings.stoppingRule);
                // There can be no verdict, so hours of further forks would be wasted.
                if (settings.rules.gates().keySet().stream().anyMatch(contest::lacks)) {
                    return;
                }
            }
        }
    }

    /** False if the time ran out. */
    private boolean runForks(Contest contest, int fork) throws IOException, InterruptedException {
        for (Contest.Arm arm : contest.order(fork)) {
            if (!contest.order(fork).contains(arm)) {
                continue;
            }
            switch (obtain(contest, arm.job, fork)) {
                case Ending.Finished(Measurement result) -> arm.add(result);
                case Ending.Crashed(String cause) -> {
                    problems.add(arm.job.key() + " crashed in fork " + fork + " of "
                            + arm.job.build().side() + ": " + cause);
                    contest.crashed(arm);
                }
                case Ending.OutOfTime() -> {
                    return false;
                }
            }
        }
        return true;
    }

    private Ending obtain(Contest contest, Job job, int fork) throws IOException, InterruptedException {
        Optional<Measurement> kept = jmh.kept(job, fork);
        if (kept.isPresent()) {
            return new Ending.Finished(kept.get());
        }
        if (progress.nanosAllowed() <= 0) {
            return new Ending.OutOfTime();
        }
        progress.starting(job, fork, nanosAhead(contest, job, fork));
        long start = System.nanoTime();
        Ending ending = jmh.fork(job, fork, progress.nanosAllowed());
        progress.finished(job, System.nanoTime() - start);
        return ending;
    }

    /** Until the next look, from this fork on. */
    private long nanosAhead(Contest current, Job job, int fork) {
        int laterRounds = settings.stoppingRule.next(fork).forks() - fork;
        long nanos = 0;
        boolean reached = false;
        for (Contest contest : contests) {
            for (Contest.Arm arm : contest.order(fork)) {
                reached |= contest.equals(current) && arm.job.equals(job);
                nanos += progress.nanosFor(arm.job) * ((contest.pairs() > 0 ? laterRounds : 0) + (reached ? 1 : 0));
            }
        }
        return nanos;
    }

    private void outOfTime() {
        long open =
                contests.stream().filter(contest -> !contest.order(1).isEmpty()).count();
        long unjudged = contests.stream().filter(Contest::tooShort).count();
        String resume = " The same command goes on from here.";
        if (unjudged > 0) {
            problems.add("--max-time ran out before " + unjudged + " of " + contests.size()
                    + " benchmarks had two forks a side." + resume);
        } else {
            notes.add("--max-time ran out while " + open + " of " + contests.size() + " benchmarks were due more forks."
                    + resume);
        }
    }

    private Report report() {
        Report report = settings.axis == null
                ? Comparison.of(
                        contests.stream()
                                .flatMap(contest -> contest.compared().stream())
                                .toList(),
                        settings.rules,
                        problems)
                : Ranking.of(
                        contests.stream()
                                .map(Contest::ranked)
                                .filter(rows -> !rows.isEmpty())
                                .toList(),
                        settings.axis,
                        settings.rules.judge(pairs(), 1),
                        problems);
        return report.with(notes);
    }
}
