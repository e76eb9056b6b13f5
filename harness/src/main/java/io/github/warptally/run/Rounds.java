package io.github.warptally.run;

import java.io.IOException;
import java.time.Duration;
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

    private final List<GroupRounds> groups;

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

    /** False if the time ran out. */
    boolean play(Source source, Observer observer) throws IOException, InterruptedException {
        for (List<GroupRounds> turn = nextTurn(); !turn.isEmpty(); turn = nextTurn()) {
            for (GroupRounds group : turn) {
                boolean inTime = group.playRound(source);
                observer.played(group.evidence());
                // Without the counter there can be no verdict, so hours of further forks would be wasted.
                if (!inTime || group.lacksGatedCounter()) {
                    return inTime;
                }
            }
        }
        return true;
    }

    /** Every benchmark is judged once before any gets more. */
    private List<GroupRounds> nextTurn() {
        List<GroupRounds> open = groups.stream().filter(GroupRounds::open).toList();
        List<GroupRounds> untested =
                open.stream().filter(group -> !group.tested()).toList();
        return untested.isEmpty() ? open : untested;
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
