package io.github.warptally.compare;

import java.util.Locale;

/** Why a benchmark that is not proven to be slower cannot pass either. */
public enum Doubt {
    FAR_SLOWER(
            "unproven, but far slower",
            "unproven, but at least 25 % worse. Run more forks: with JMH's -f, or with ab and a larger --max-forks or --max-time."),
    UNCONFIRMED(
            "slower, but not confirmed in warm forks",
            "slower in short forks, and ab stopped before warm ones could confirm that. Repeat the command to go on, with more --max-time or without --fail-fast."),
    OUT_OF_TIME(
            "the time ran out",
            "untested, since the time ran out before the first test. Repeat the command to go on, or raise --max-time."),
    MISSING(
            "head has no result",
            "in base, but not in head. JMH leaves a benchmark that crashed out of its file, so read head's log. If it was removed, run base without it, or use ab, which sees that from the builds."),
    NO_SCORE(
            "the score is not a number", "without a finite score on one side. Read that side's log, and run it again."),
    NO_STATISTICS(
            "no statistics",
            "without statistics: with one fork on a side, or no raw data, only \"twice as slow\" can be told from noise. Run JMH with -f 5 -rf json, or use ab."),
    NEAR_BUDGET(
            "over its budget in some forks",
            "over budget on average, but not in every fork. Make it cheaper, or raise the budget.");

    private final String brief;
    private final String remedy;

    Doubt(String brief, String remedy) {
        this.brief = brief;
        this.remedy = remedy;
    }

    /** For the benchmark's row. */
    public String brief() {
        return brief;
    }

    /** Ends a sentence that starts with "These benchmarks are", with the way to settle them. */
    String remedy() {
        return remedy;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
