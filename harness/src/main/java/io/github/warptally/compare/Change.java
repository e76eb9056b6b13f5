package io.github.warptally.compare;

import io.github.warptally.policy.FailOn;
import io.github.warptally.policy.Terms;
import io.github.warptally.policy.Timing;
import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of one benchmark from base to head.
 *
 * @param timing what {@code time} is of
 * @param checks the judgements that can fail it
 * @param explanation where the time went and the counters that can have caused that, in words
 * @param doubt what the run knows against these forks, though their figures do not show it
 */
public record Change(
        Judgement time,
        Timing timing,
        Terms terms,
        List<CounterChange> counters,
        List<Check> checks,
        String explanation,
        @Nullable Doubt doubt) {
    /** A baseline's, against itself. */
    static Change none(Timing timing) {
        return new Change(Judgement.IDENTICAL, timing, Terms.USUAL, List.of(), List.of(), "", null);
    }

    public static Change of(Measurement base, Measurement head, Rules rules, Judge ofSuite) {
        Terms terms = rules.terms(Row.fullerKey(base, head));
        Timing timing = terms.timing().orScore(base).orScore(head);
        Set<String> members = Stream.concat(base.members().stream(), head.members().stream())
                .map(member -> member.key()
                        .benchmark()
                        .substring(member.key().benchmark().lastIndexOf(':') + 1))
                .collect(Collectors.toSet());
        long noisyGates = terms.gates().keySet().stream()
                .filter(name -> !CounterChange.exact(name) && !members.contains(name))
                .count();
        Judge judge = ofSuite.withMargin(terms.margin()).sharedBy(1 + members.size() + (int) noisyGates);

        Judgement time = judge.time(base, head, timing);
        List<CounterChange> counters = new ArrayList<>();
        for (String name : head.metrics().keySet()) {
            CounterChange.of(name, base, head, terms, members.contains(name), judge)
                    .ifPresent(counters::add);
        }
        if (rules.identicalBuilds()) {
            counters.replaceAll(CounterChange::dismissed);
            return time.verdict() == Verdict.SAME
                    ? new Change(time, timing, terms, counters, List.of(), "", null)
                    : new Change(
                            time.dismissed(),
                            timing,
                            terms,
                            counters,
                            List.of(),
                            "noise, since the builds are identical",
                            null);
        }
        List<Check> checks = new ArrayList<>();
        if (terms.failOn() == FailOn.ANYTHING) {
            checks.add(
                    new Check(timing.toString(), true, timing.of(base), timing.of(head), time, terms.margin(), false));
        }
        for (CounterChange counter : counters) {
            boolean spared = terms.failOn() == FailOn.NOTHING
                    || (terms.failOn() == FailOn.COUNTERS && !terms.gates().containsKey(counter.name()));
            counter.check().filter(_ -> !spared).ifPresent(checks::add);
        }
        return new Change(
                time, timing, terms, counters, checks, Explanation.of(base, head, time, timing, counters), null);
    }

    Change doubted(Doubt why) {
        return new Change(time, timing, terms, counters, checks, explanation, why);
    }

    /** Takes back each regression but those of exact counts, which no warm-up changes. */
    Change unconfirmed() {
        return new Change(
                time.unproven(),
                timing,
                terms,
                counters.stream().map(CounterChange::unproven).toList(),
                checks.stream().map(Check::unproven).toList(),
                explanation,
                Doubt.UNCONFIRMED);
    }

    /** On the time. */
    public double margin() {
        return terms.margin();
    }

    /** Whether both sides have the counter. */
    public boolean has(String name) {
        return counters.stream().anyMatch(counter -> counter.name().equals(name));
    }

    /** Then there can be no verdict, however many forks follow. */
    public boolean lacksGatedCounter() {
        return terms.failOn() != FailOn.NOTHING
                && !terms.gates().keySet().stream().allMatch(this::has);
    }

    /** Unless the policy accepts it. */
    public boolean fails() {
        return checks.stream().anyMatch(Check::fails);
    }

    /** The time's, unless a gated counter or a member of the group did worse. */
    public Verdict verdict() {
        if (counters.stream().anyMatch(CounterChange::failsGate)) {
            return Verdict.REGRESSION;
        }
        boolean openMember = counters.stream()
                .anyMatch(counter -> counter.member() && counter.judgement().verdict() == Verdict.INCONCLUSIVE);
        return time.verdict() == Verdict.SAME && openMember ? Verdict.INCONCLUSIVE : time.verdict();
    }
}
