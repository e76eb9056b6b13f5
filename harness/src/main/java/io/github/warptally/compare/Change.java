package io.github.warptally.compare;

import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
        String why = Explanation.of(counters, time.verdict(), nanos);
        Optional<String> kernel = time.verdict().changed()
                ? Explanation.kernel(base.inside(), head.inside(), time.ratio() > 1)
                : Optional.empty();
        return new Change(
                time,
                counters,
                kernel.map(where -> why.isEmpty() ? where : why + ", " + where).orElse(why));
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
