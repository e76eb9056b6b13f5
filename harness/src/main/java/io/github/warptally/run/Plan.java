package io.github.warptally.run;

import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import java.util.List;
import java.util.Optional;

/**
 * What all shards of one experiment have in common.
 *
 * @param base a digest, like {@code head} and {@code jmhOptions}, which can hold passwords
 * @param jobs of the whole suite, base's first
 */
record Plan(String base, String head, String jmhOptions, Rules rules, int fewestForks, int mostForks, List<Job> jobs) {
    List<BaselineGroup> suite() {
        return BaselineGroup.pairing(jobs);
    }

    Criteria criteria(Rules judgedBy) {
        return new Criteria(judgedBy, new StoppingRule(fewestForks, mostForks), BaselineGroup.pairs(suite()), false);
    }

    /** The first thing in which they differ, in words. */
    Optional<String> differenceFrom(Plan other) {
        if (!base.equals(other.base) || !head.equals(other.head)) {
            return Optional.of("the content of the " + (base.equals(other.base) ? Ab.HEAD : Ab.BASE) + " jar");
        }
        if (!jmhOptions.equals(other.jmhOptions)) {
            return Optional.of("JMH's options");
        }
        if (!rules.equals(other.rules)) {
            return Optional.of("--threshold or --gate, the policy or the files beside their jars");
        }
        if (fewestForks != other.fewestForks || mostForks != other.mostForks) {
            return Optional.of("--max-forks");
        }
        return jobs.equals(other.jobs) ? Optional.empty() : Optional.of("their list of benchmarks");
    }
}
