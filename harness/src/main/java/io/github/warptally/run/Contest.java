package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Change;
import io.github.warptally.compare.Judge;
import io.github.warptally.compare.Ranking;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A baseline and the variants that are held against it. A benchmark that only one build has stands alone. */
final class Contest {
    /** One job, with its forks so far. */
    static final class Arm {
        final Job job;
        private @Nullable Measurement forks;
        private @Nullable Supplier<Row> judging;
        private @Nullable Row row;
        private int judgedOn;
        private boolean done;
        private boolean crashed;

        private Arm(Job job) {
            this.job = job;
        }

        void add(Measurement fork) {
            forks = forks == null ? fork : forks.and(fork);
        }

        /** Of the last whole round. It is worked out on demand, since between looks only a run that is cut short asks. */
        private @Nullable Row row() {
            if (judging != null) {
                row = judging.get();
                judging = null;
            }
            return row;
        }
    }

    private final List<Arm> arms;
    private final Arm baseline;
    private final int number;

    private Contest(List<Job> jobs, int number) {
        arms = jobs.stream().map(Arm::new).toList();
        baseline = arms.getFirst();
        this.number = number;
    }

    /** One for each group, whose first job is its baseline. */
    static List<Contest> of(Collection<List<Job>> groups) {
        List<Contest> contests = new ArrayList<>();
        groups.forEach(jobs -> contests.add(new Contest(jobs, contests.size())));
        return contests;
    }

    /** One for each benchmark of two builds. Base's jobs come first. */
    static List<Contest> pairing(List<Job> jobs) {
        return of(jobs.stream()
                .collect(Collectors.groupingBy(Job::key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    static int pairs(List<Contest> suite) {
        return suite.stream().mapToInt(Contest::pairs).sum();
    }

    int number() {
        return number;
    }

    int pairs() {
        return arms.size() - 1;
    }

    /** The arms that need this fork. The order turns round each time, so that a drift of the machine cancels. */
    List<Arm> order(int fork) {
        List<Arm> open = baseline.done
                ? List.of()
                : arms.stream().filter(arm -> !arm.done).toList();
        return (fork + number) % 2 == 1 ? open : open.reversed();
    }

    void crashed(Arm arm) {
        arm.crashed = true;
        arm.done = true;
        baseline.done |= arms.stream().skip(1).allMatch(other -> other.done);
    }

    /** Judges each open arm, all of which have so many forks by now. */
    void look(int forks, Rules rules, Judge judge, StoppingRule rule) {
        for (Arm arm : order(forks)) {
            if (arm.equals(baseline)) {
                continue;
            }
            Measurement base = baseline.forks;
            Measurement head = arm.forks;
            arm.judging = () -> Row.of(base, head, rules, judge);
            arm.judgedOn = forks;
            arm.done = !comparable(arm)
                    || (rule.next(forks).forks() == forks && rule.settled(change(arm), forks, rules.margin()));
        }
        baseline.done |= arms.stream().skip(1).allMatch(arm -> arm.done);
    }

    private static Change change(Arm arm) {
        return requireNonNull(requireNonNull(arm.row()).change());
    }

    /** The threads are known only once a fork has run, and builds can differ in them. */
    private boolean comparable(Arm arm) {
        return requireNonNull(baseline.forks).key().threads()
                == requireNonNull(arm.forks).key().threads();
    }

    /** Whether a pair has not had the forks without which there are no statistics. */
    boolean tooShort() {
        return !baseline.done && (pairs() == 0 || arms.stream().skip(1).anyMatch(arm -> !arm.done && arm.judgedOn < 2));
    }

    boolean lacks(String counter) {
        return arms.stream().anyMatch(arm -> arm.judgedOn > 0 && !change(arm).has(counter));
    }

    /** A benchmark that crashed gets no row, whatever its other forks said. */
    List<Row> compared() {
        Measurement first = baseline.forks;
        if (first == null || arms.stream().anyMatch(arm -> arm.crashed)) {
            return List.of();
        }
        if (pairs() == 0) {
            return List.of(baseline.job.side().equals(Ab.BASE) ? Row.removed(first) : Row.added(first));
        }
        Arm head = arms.getLast();
        Row row = head.row();
        if (row == null) {
            return List.of();
        }
        return comparable(head) ? List.of(row) : List.of(Row.removed(first), Row.added(requireNonNull(head.forks)));
    }

    /** The baseline first. Empty if there is nothing to hold against it. */
    List<Row> ranked() {
        List<Row> rows = new ArrayList<>();
        for (Arm arm : arms) {
            Row row = arm.row();
            if (row != null && !arm.crashed && !baseline.crashed && comparable(arm)) {
                rows.add(row);
            }
        }
        if (!rows.isEmpty()) {
            rows.addFirst(Ranking.baseline(requireNonNull(baseline.forks)));
        }
        return rows;
    }
}
