package io.github.warptally.run;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Ranking;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs an experiment, or one shard of it, on this machine. */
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
            @Nullable Shard shard,
            @Nullable Path out,
            @Nullable Duration maxTime) {}

    public static final String BASE = AbFolders.BASE;
    public static final String HEAD = AbFolders.HEAD;
    public static final String VARIANTS = "variants";
    static final List<String> SIDES = List.of(BASE, HEAD, VARIANTS);

    private final Settings settings;
    private final Path folder;
    private final JmhProcesses jmh;
    private final Progress progress;

    private Ab(Settings settings, Path folder, JmhProcesses jmh, Progress progress) {
        this.settings = settings;
        this.folder = folder;
        this.jmh = jmh;
        this.progress = progress;
    }

    public static Report run(Experiment experiment, Settings settings, Consumer<String> messages)
            throws IOException, InterruptedException {
        var progress = new Progress(messages, settings.maxTime);
        try (Workspace workspace = Workspace.open(settings.out, settings.shard, experiment);
                var jmh = new JmhProcesses(
                        workspace,
                        experiment.jmhOptions(),
                        settings.shard != null,
                        () -> messages.accept(
                                "Stopped. The same command resumes with the forks in " + workspace.folder() + "."))) {
            List<Job> jobs = new ArrayList<>();
            for (Build build : experiment.builds()) {
                jobs.addAll(jmh.list(build));
            }
            if (jobs.isEmpty()) {
                throw new InputException("No benchmark matches JMH's options. List them with java -jar "
                        + experiment.builds().getLast().jar() + " -l.");
            }
            List<Contest> suite =
                    settings.axis == null ? Contest.pairing(jobs) : Contest.of(settings.axis.groups(jobs, Job::key));
            if (Contest.pairs(suite) == 0) {
                throw new InputException(Comparison.NOTHING_IN_COMMON);
            }
            if (settings.out == null || settings.shard != null) {
                messages.accept("The forks go to " + workspace.folder() + ".");
            }
            var ab = new Ab(settings, workspace.folder(), jmh, progress);
            return settings.axis == null
                    ? ab.compare(Plan.of(experiment, settings, jobs), suite.size())
                    : ab.rank(settings.axis, suite);
        }
    }

    private Report compare(Plan plan, int benchmarks) throws IOException, InterruptedException {
        Shard shard = Objects.requireNonNullElse(settings.shard, Shard.WHOLE);
        Rounds rounds = plan.rounds(shard, settings.rules);
        Ledger ledger = Ledger.begin(folder, plan, shard);
        play(rounds, (job, fork) -> ledger.note(job, fork, obtain(rounds.contests(), job, fork)));
        ledger.finish();
        if (shard.count() == 1) {
            return Comparison.of(rounds.compared(), settings.rules, rounds.problems())
                    .with(rounds.notes());
        }
        return Comparison.ofPart(rounds.compared(), settings.rules, rounds.problems())
                .with(List.of("Shard " + shard + " has " + rounds.contests().size() + " of " + benchmarks
                        + " benchmarks. For the suite's verdict, give compare the folders of all shards."))
                .with(rounds.notes());
    }

    private Report rank(Axis axis, List<Contest> suite) throws IOException, InterruptedException {
        var rounds = new Rounds(suite, Contest.pairs(suite), settings.rules, settings.stoppingRule);
        play(rounds, (job, fork) -> obtain(suite, job, fork));
        return Ranking.of(
                        suite.stream()
                                .map(Contest::ranked)
                                .filter(rows -> !rows.isEmpty())
                                .toList(),
                        axis,
                        settings.rules.judge(Contest.pairs(suite), 1),
                        rounds.problems())
                .with(rounds.notes());
    }

    private static void play(Rounds rounds, Rounds.Source source) throws IOException, InterruptedException {
        rounds.play(source);
        rounds.explainCut("--max-time ran out", "ab goes on from here if it is given the same folder.");
    }

    private Ending obtain(List<Contest> contests, Job job, int fork) throws IOException, InterruptedException {
        Optional<Measurement> kept = job.kept(folder, fork);
        if (kept.isPresent()) {
            return new Ending.Finished(kept.get());
        }
        if (progress.nanosAllowed() <= 0) {
            return new Ending.OutOfTime();
        }
        progress.starting(job, fork, nanosAhead(contests, job, fork));
        long start = System.nanoTime();
        Ending ending = jmh.fork(job, fork, progress.nanosAllowed());
        progress.finished(job, System.nanoTime() - start);
        return ending;
    }

    /** Until the next look, from this fork on. */
    private long nanosAhead(List<Contest> contests, Job job, int fork) {
        int laterRounds = settings.stoppingRule.next(fork).forks() - fork;
        long nanos = 0;
        boolean reached = false;
        for (Contest contest : contests) {
            for (Contest.Arm arm : contest.order(fork)) {
                reached |= arm.job.equals(job);
                nanos += progress.nanosFor(arm.job) * ((contest.pairs() > 0 ? laterRounds : 0) + (reached ? 1 : 0));
            }
        }
        return nanos;
    }
}
