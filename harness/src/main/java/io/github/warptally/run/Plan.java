package io.github.warptally.run;

import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What all shards of one experiment have in common.
 *
 * @param baseJar a digest, like {@code headJar} and {@code jmhOptions}, which can hold passwords
 * @param jobs of the whole suite, base's first
 */
record Plan(
        String baseJar,
        String headJar,
        String jmhOptions,
        Rules rules,
        int fewestForks,
        int mostForks,
        List<Job> jobs) {
    static Plan of(Experiment experiment, Ab.Settings settings, List<Job> jobs) throws IOException {
        return new Plan(
                experiment.builds().getFirst().contentDigest(),
                experiment.builds().getLast().contentDigest(),
                experiment.optionsDigest(),
                settings.rules(),
                settings.stoppingRule().fewest(),
                settings.stoppingRule().most(),
                jobs);
    }

    /** Those of one shard, judged as a part of the whole suite. */
    Rounds rounds(Shard shard, Rules judgedBy) {
        List<Contest> suite = Contest.pairing(jobs);
        return new Rounds(shard.of(suite), Contest.pairs(suite), judgedBy, new StoppingRule(fewestForks, mostForks));
    }

    /** The first thing in which they differ, in words. */
    Optional<String> differenceFrom(Plan other) {
        if (!baseJar.equals(other.baseJar) || !headJar.equals(other.headJar)) {
            return Optional.of("the content of the " + (baseJar.equals(other.baseJar) ? Ab.HEAD : Ab.BASE) + " jar");
        }
        if (!jmhOptions.equals(other.jmhOptions)) {
            return Optional.of("JMH's options");
        }
        if (!rules.equals(other.rules)) {
            return Optional.of("--threshold or --gate");
        }
        if (fewestForks != other.fewestForks || mostForks != other.mostForks) {
            return Optional.of("--max-forks");
        }
        return jobs.equals(other.jobs) ? Optional.empty() : Optional.of("their list of benchmarks");
    }
}
