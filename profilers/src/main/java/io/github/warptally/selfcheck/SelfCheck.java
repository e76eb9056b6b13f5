package io.github.warptally.selfcheck;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One way of counting on one GPU, and the task that checks it in a JVM of its own.
 *
 * @param way its name in the doctor's report
 * @param counters all else on which the verdict depends: the libraries, and the names of the counters
 * @param environment what that JVM needs from its start on
 */
public record SelfCheck(
        String way, Gpu gpu, String counters, ChildJvm.Task<ArrayList<Check>> task, Map<String, String> environment)
        implements Serializable {
    /** Runs a check's task in a JVM with its variables, or throws why that failed. */
    public interface Runner {
        List<Check> run(SelfCheck check);
    }

    public static final String ADVICE = "Check the machine with 'warptally doctor'.";

    /** The chips whose counters have been held against the vendor's own profiler. */
    private static final Set<String> TRIED = Set.of("GH100");

    public static boolean isTried(String chip) {
        return TRIED.contains(chip);
    }

    /** Those of the metrics that have a known answer. */
    public static Selection answerable(Set<Metric> metrics) {
        Set<Metric> known = EnumSet.noneOf(Metric.class);
        metrics.stream().filter(KnownAnswer.METRICS::contains).forEach(known::add);
        return new Selection(known, List.of());
    }

    /** Tells one build of a library from another at the same place. */
    public static String identify(Path library) {
        return library + " of " + library.toFile().length() + " bytes\n";
    }

    Verdict run(Runner runner) {
        return new Verdict(gpu.chip(), Examination.attempt(() -> runner.run(this)));
    }
}
