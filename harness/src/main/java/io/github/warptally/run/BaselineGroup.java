package io.github.warptally.run;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A baseline and the jobs that are held against it. A benchmark that only one build has stands alone.
 *
 * @param number its place in the suite
 * @param jobs the baseline first
 */
record BaselineGroup(int number, List<Job> jobs) {
    static List<BaselineGroup> of(Collection<List<Job>> groups) {
        List<BaselineGroup> suite = new ArrayList<>();
        groups.forEach(jobs -> suite.add(new BaselineGroup(suite.size(), jobs)));
        return suite;
    }

    /** One for each benchmark of two builds. Base's jobs come first. */
    static List<BaselineGroup> pairing(List<Job> jobs) {
        return of(jobs.stream()
                .collect(Collectors.groupingBy(Job::key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    static int pairs(List<BaselineGroup> suite) {
        return suite.stream().mapToInt(BaselineGroup::pairs).sum();
    }

    int pairs() {
        return jobs.size() - 1;
    }
}
