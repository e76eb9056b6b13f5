package io.github.warptally.compare;

import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.List;

/**
 * What became of one benchmark from base to head.
 *
 * @param explanation the counters that moved most, in words
 */
public record Change(Judgement time, List<CounterChange> counters, String explanation) {
    /** A baseline's, against itself. */
    static final Change NONE = new Change(Judgement.IDENTICAL, List.of(), "");

    public static Change of(Measurement base, Measurement head, Rules rules, Judge judge) {
        Judgement time = judge.time(base, head);
        List<CounterChange> counters = new ArrayList<>();
        for (String name : head.metrics().keySet()) {
            CounterChange.of(name, base, head, rules, judge).ifPresent(counters::add);
        }
        double nanos = Math.max(base.nanosPerOperation(), head.nanosPerOperation());
        return new Change(time, counters, Explanation.of(counters, time.verdict(), nanos));
    }

    /** Whether both sides have the counter. */
    public boolean has(String name) {
        return counters.stream().anyMatch(counter -> counter.name().equals(name));
    }

    /** The time's, unless a counter fails its gate. */
    public Verdict verdict() {
        return counters.stream().anyMatch(CounterChange::failsGate) ? Verdict.REGRESSION : time.verdict();
    }
}
