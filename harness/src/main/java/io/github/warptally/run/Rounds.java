package io.github.warptally.run;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives each undecided group a round in turn. It does not know whether the forks run now, ran before or are replayed. */
final class Rounds {
    interface Source {
        Ending obtain(ForkRequest request) throws IOException, InterruptedException;
    }

    interface Observer {
        /** After each round, with what its group's verdict would now rest on. */
        void played(Map<Job, Evidence> evidence) throws IOException;
    }

    enum Stop {
        /** More forks would change nothing. */
        DONE,
        OUT_OF_TIME,
        /** The gate has failed, and the rest was not wanted. */
        FAILED
    }

    private final List<GroupRounds> groups;
    private final List<Job> failures = new ArrayList<>();

    /** The groups can be a part of the suite. */
    Rounds(List<BaselineGroup> groups, Criteria criteria, Function<Job, LengthLimits> limits, boolean countsGpu) {
        this.groups = groups.stream()
                .map(group -> new GroupRounds(
                        group,
                        criteria,
                        new Pacing(
                                group.jobs().stream()
                                        .map(limits)
                                        .reduce(LengthLimits::and)
                                        .orElseThrow(),
                                countsGpu)))
                .toList();
    }

    Stop play(Source source, Observer observer, boolean failFast) throws IOException, InterruptedException {
        for (List<GroupRounds> turn = nextTurn(); !turn.isEmpty(); turn = nextTurn()) {
            for (GroupRounds group : turn) {
                if (failFast && !failures.isEmpty() && untested().isEmpty()) {
                    return Stop.FAILED;
                }
                boolean inTime = group.playRound(source);
                observer.played(group.evidence());
                if (!inTime) {
                    return Stop.OUT_OF_TIME;
                }
                // Without the counter there can be no verdict, so hours of further forks would be wasted.
                if (group.lacksGatedCounter()) {
                    return Stop.DONE;
                }
                group.failure().ifPresent(failures::add);
            }
        }
        return Stop.DONE;
    }

    /** Every benchmark is judged once before any gets more. */
    private List<GroupRounds> nextTurn() {
        List<GroupRounds> untested = untested();
        return untested.isEmpty() ? groups.stream().filter(GroupRounds::open).toList() : untested;
    }

    private List<GroupRounds> untested() {
        return groups.stream().filter(group -> group.open() && !group.tested()).toList();
    }

    /** The benchmarks that are proven to fail the gate, in the order in which they were. */
    List<Job> failures() {
        return failures;
    }

    int forksAhead() {
        return groups.stream().mapToInt(GroupRounds::forksAhead).sum();
    }

    Duration iterationsAhead() {
        return groups.stream().map(GroupRounds::iterationsAhead).reduce(Duration.ZERO, Duration::plus);
    }

    Map<Job, Evidence> evidence() {
        Map<Job, Evidence> evidence = new LinkedHashMap<>();
        groups.forEach(group -> evidence.putAll(group.evidence()));
        return evidence;
    }
}
