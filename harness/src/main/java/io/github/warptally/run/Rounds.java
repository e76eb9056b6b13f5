package io.github.warptally.run;

import io.github.warptally.compare.Judge;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives one fork to each side that is still undecided, round after round. It does not know whether the forks run now or
 * ran in shards, so both give one verdict.
 */
final class Rounds {
    interface Source {
        Ending obtain(Job job, int fork) throws IOException, InterruptedException;
    }

    private final List<Contest> contests;
    private final int pairsInSuite;
    private final Rules rules;
    private final StoppingRule stoppingRule;
    private final List<String> problems = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int cutShort;

    /** The contests can be a part of the suite, all of whose pairs share the false alarms. */
    Rounds(List<Contest> contests, int pairsInSuite, Rules rules, StoppingRule stoppingRule) {
        this.contests = contests;
        this.pairsInSuite = pairsInSuite;
        this.rules = rules;
        this.stoppingRule = stoppingRule;
    }

    void play(Source source) throws IOException, InterruptedException {
        List<Contest> open = contests;
        for (int fork = 1; !open.isEmpty(); fork++) {
            Judge judge = rules.judge(pairsInSuite, stoppingRule.next(fork).share());
            List<Contest> undecided = new ArrayList<>();
            for (Contest contest : open) {
                if (!obtainForks(contest, fork, source)) {
                    cutShort++;
                    continue;
                }
                contest.look(fork, rules, judge, stoppingRule);
                // There can be no verdict, so hours of further forks would be wasted.
                if (fork == 1 && rules.gates().keySet().stream().anyMatch(contest::lacks)) {
                    return;
                }
                if (!contest.order(fork).isEmpty()) {
                    undecided.add(contest);
                }
            }
            open = undecided;
        }
    }

    /** False if the time ran out. */
    private boolean obtainForks(Contest contest, int fork, Source source) throws IOException, InterruptedException {
        for (Contest.Arm arm : contest.order(fork)) {
            if (!contest.order(fork).contains(arm)) {
                continue;
            }
            switch (source.obtain(arm.job, fork)) {
                case Ending.Finished finished -> arm.add(finished.result());
                case Ending.Crashed(String cause) -> {
                    problems.add(arm.job.key() + " crashed in fork " + fork + " of " + arm.job.side() + ": " + cause);
                    contest.crashed(arm);
                }
                case Ending.OutOfTime() -> {
                    return false;
                }
            }
        }
        return true;
    }

    /** Says so if the forks ended before every benchmark was settled. */
    void explainCut(String cause, String remedy) {
        if (cutShort == 0) {
            return;
        }
        long unjudged = contests.stream().filter(Contest::tooShort).count();
        String of = " of " + contests.size() + " benchmarks ";
        if (unjudged > 0) {
            problems.add(cause + " before " + unjudged + of + "had two forks a side. " + remedy);
        } else {
            notes.add(cause + " while " + cutShort + of + "were due more forks. " + remedy);
        }
    }

    List<Contest> contests() {
        return contests;
    }

    List<Row> compared() {
        return contests.stream().flatMap(contest -> contest.compared().stream()).toList();
    }

    List<String> problems() {
        return problems;
    }

    List<String> notes() {
        return notes;
    }
}
