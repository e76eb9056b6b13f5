package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Row;
import io.github.warptally.metric.Metric;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.run.Ending.Finished;
import io.github.warptally.run.Evidence.State;
import io.github.warptally.run.Evidence.Warmth;
import io.github.warptally.stats.Digits;
import io.github.warptally.stats.Interval;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the undecided jobs of one group a fork each, all of the same lengths, and decides what follows. */
final class GroupRounds {
    private static final int MOST_REPEATS = 2;
    /** One step of an H100's clock is 0.8 %, and it takes one without being throttled. */
    private static final double UNLIKE_CLOCKS = 1.015;
    /** An idle GPU lowers its clock at will. */
    private static final double BUSY_PERCENT = 50;

    /** Up to so many variants all get their intervals. */
    private static final int FEW_VARIANTS = 4;
    /** How far a variant's best iteration must be behind the leader's mean after one fork. It shrinks for two more. */
    private static final double CLEAR_LOSS = 0.15;

    private static final double CLEAR_LOSS_ON_A_GPU = 0.045;

    private final BaselineGroup group;
    private final Criteria criteria;
    private final Pacing pacing;
    private final List<Arm> arms;
    private final Arm baseline;
    private final List<String> remarks = new ArrayList<>();
    private @Nullable Suspicion suspicion;
    private int rounds;
    private int repeats;
    private boolean throttledUnlike;
    private boolean tested;
    private boolean lacksGatedCounter;

    GroupRounds(BaselineGroup group, Criteria criteria, Pacing pacing) {
        this.group = group;
        this.criteria = criteria;
        this.pacing = pacing;
        arms = group.jobs().stream().map(Arm::new).toList();
        baseline = arms.getFirst();
    }

    boolean open() {
        return baseline.open();
    }

    /** Whether it has had its first look. */
    boolean tested() {
        return tested;
    }

    boolean lacksGatedCounter() {
        return lacksGatedCounter;
    }

    /** Its benchmark, once that is proven to fail the gate. */
    Optional<Job> failure() {
        return open() || criteria.ranks() || !Assessment.fails(group, evidence(), criteria)
                ? Optional.empty()
                : Optional.of(group.jobs().getLast());
    }

    /** The forks that it is sure to need still. */
    int forksAhead() {
        int next = baseline.forks() + 1;
        int more = group.pairs() == 0 || suspicion != null
                ? 1
                : criteria.stoppingRule().next(next).forks() - next + 1;
        return open() ? more * (int) arms.stream().filter(Arm::open).count() : 0;
    }

    /** The time that those forks will be told to warm up and measure. */
    Duration iterationsAhead() {
        return Lengths.totalOf(pacing.imposed()).multipliedBy(forksAhead());
    }

    Map<Job, Evidence> evidence() {
        Map<Job, Evidence> evidence = new LinkedHashMap<>();
        arms.forEach(arm -> evidence.put(arm.job, arm.evidence(arm.equals(baseline) ? List.of() : remarks)));
        return evidence;
    }

    /** False if the time ran out. */
    boolean playRound(Rounds.Source source) throws IOException, InterruptedException {
        rounds++;
        Map<Arm, Finished> forks = new LinkedHashMap<>();
        // The order turns round each time, so that a drift of the machine cancels.
        for (Arm arm : (baseline.forks() + group.number()) % 2 == 0 ? arms : arms.reversed()) {
            if (!arm.open() || !open()) {
                continue;
            }
            switch (source.obtain(new ForkRequest(arm.job, rounds, pacing.imposed(), step()))) {
                case Finished fork -> {
                    if (pacing.probing() && !pacing.keepsProbe(fork)) {
                        return true;
                    }
                    forks.put(arm, fork);
                }
                case Ending.Crashed(String cause) -> {
                    arm.crash = "crashed in fork " + rounds + " of " + arm.job.side() + ": " + cause;
                    arm.state = State.SETTLED;
                    closeIfNoneIsLeft();
                }
                case Ending.OutOfTime() -> {
                    return false;
                }
            }
        }
        List<Finished> inOrder =
                arms.stream().filter(forks::containsKey).map(forks::get).toList();
        if (open() && counts(inOrder)) {
            look();
        }
        return true;
    }

    private ForkRequest.Step step() {
        if (pacing.probing()) {
            return ForkRequest.Step.PROBE;
        }
        return suspicion == null ? ForkRequest.Step.COMPARE : ForkRequest.Step.CONFIRM;
    }

    /** Adds the forks of the open arms to their samples, unless the round has to be played again. */
    private boolean counts(List<Finished> forks) {
        Lengths lengths = pacing.lengths();
        Warmth warmth = pacing.warm() ? Warmth.WARM : Warmth.SHORT;
        if (group.pairs() > 0 && ((baseline.forks() == 0 && !pacing.keepsFirstRound(forks)) || mustRepeat(forks))) {
            return false;
        }
        List<Arm> open = arms.stream().filter(Arm::open).toList();
        for (int i = 0; i < open.size(); i++) {
            open.get(i).add(rounds, forks.get(i).result(), lengths, warmth);
        }
        return true;
    }

    /** Variants can differ in their power and so in their clock, and a build that did so three times does too. */
    private boolean mustRepeat(Collection<Finished> forks) {
        DoubleSummaryStatistics clocks = forks.stream()
                .map(fork -> fork.result().metrics())
                .filter(metrics -> score(metrics.get(Metric.BUSY.label())) >= BUSY_PERCENT)
                .mapToDouble(metrics -> score(metrics.get(Metric.CLOCK.label())))
                .summaryStatistics();
        boolean unlike = !criteria.ranks()
                && !throttledUnlike
                && clocks.getCount() > 1
                && clocks.getMax() > UNLIKE_CLOCKS * clocks.getMin();
        if (unlike && repeats < MOST_REPEATS) {
            repeats++;
            return true;
        }
        if (unlike) {
            throttledUnlike = true;
            remarks.add("The GPU was throttled on one side: a pair of forks ran at "
                    + Digits.decimals(clocks.getMin(), 0) + " and " + Digits.decimals(clocks.getMax(), 0)
                    + " MHz, though it was run three times.");
        }
        repeats = 0;
        return false;
    }

    private static double score(@Nullable Series series) {
        return series == null ? Double.NaN : series.score();
    }

    private void look() {
        if (group.pairs() == 0) {
            lookAlone();
            return;
        }
        int forks = baseline.forks();
        boolean due = criteria.stoppingRule().next(forks).forks() == forks;
        tested |= due;
        if (criteria.ranks() && arms.size() > FEW_VARIANTS) {
            dropClearLosers(forks);
        }
        for (Arm arm : arms.subList(1, arms.size())) {
            if (arm.open() && !Criteria.comparable(baseline.merged(), arm.merged())) {
                arm.state = State.SETTLED;
            } else if (arm.open() && (due || forks == 1 || suspicion != null)) {
                look(arm, criteria.row(baseline.merged(), arm.merged(), forks, arm.warmth()), due);
            }
        }
        closeIfNoneIsLeft();
    }

    private void look(Arm arm, Row row, boolean due) {
        int forks = arm.forks();
        lacksGatedCounter |= requireNonNull(row.change()).lacksGatedCounter();
        if (suspicion != null) {
            confirm(suspicion, arm, row, due);
        } else if (due) {
            if (!suspects(arm, row) && criteria.stoppingRule().settled(row, forks)) {
                arm.state = State.SETTLED;
            }
        }
    }

    /** Whether the row would fail on short forks, in which case warm ones are next. */
    private boolean suspects(Arm arm, Row row) {
        suspicion = arm.warmth() == Warmth.SHORT && !criteria.ranks()
                ? Suspicion.of(row, arm.forks(), criteria.rules()).orElse(null)
                : null;
        if (suspicion != null) {
            pacing.confirm();
            arms.forEach(Arm::beginConfirming);
        }
        return suspicion != null;
    }

    /** A benchmark that only one build has needs one fork, and a warm one if that is over its budget. */
    private void lookAlone() {
        if (suspicion != null) {
            baseline.endConfirming(false);
        } else if (baseline.job.side().equals(Ab.HEAD)
                && suspects(baseline, criteria.row(null, baseline.merged(), 1, baseline.warmth()))) {
            return;
        }
        baseline.state = State.SETTLED;
    }

    private void confirm(Suspicion suspected, Arm head, Row warm, boolean due) {
        Lengths lengths = requireNonNull(pacing.lengths());
        boolean upheld = suspected.persistsIn(warm, head.forks());
        if (!upheld && !(due && criteria.stoppingRule().settled(warm, head.forks()))) {
            return;
        }
        if (upheld) {
            remarks.add(suspected.confirmedBy(baseline.merged(), head.merged(), lengths));
        } else if (!warm.fails()) {
            remarks.add(suspected.notConfirmedAfter(lengths));
        }
        arms.forEach(arm -> arm.endConfirming(upheld));
        head.state = State.SETTLED;
    }

    /** The baseline goes on even if it loses, since the others are held against it. */
    private void dropClearLosers(int forks) {
        double leader = arms.stream()
                .filter(arm -> arm.forks() > 0 && arm.crash == null)
                .mapToDouble(arm -> criteria.rules().nanos(arm.merged()))
                .min()
                .orElseThrow();
        double slack = (pacing.onGpu() ? CLEAR_LOSS_ON_A_GPU : CLEAR_LOSS) / Math.min(forks, 3);
        for (Arm arm : arms.subList(1, arms.size())) {
            if (arm.open() && bestNanos(arm.merged()) > leader * (1 + slack)) {
                arm.state = State.DROPPED;
            }
        }
    }

    private double bestNanos(Measurement forks) {
        double mean = criteria.rules().nanos(forks);
        Interval range = forks.score().forks().range();
        double best = forks.scoreUnit().nanosPerOperation(forks.scoreUnit().throughput() ? range.high() : range.low());
        return criteria.rules().timing() == Timing.GPU_TIME ? mean : Math.min(mean, best);
    }

    private void closeIfNoneIsLeft() {
        if (arms.stream().skip(1).noneMatch(Arm::open) || !baseline.open()) {
            arms.stream().filter(Arm::open).forEach(arm -> arm.state = State.SETTLED);
        }
    }
}
