package io.github.warptally.bisect;

import io.github.warptally.compare.Report;
import io.github.warptally.project.Commit;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** Builds commits and runs them against each other. */
public interface Comparer {
    enum Step {
        ENDS,
        MARK,
        CONFIRM
    }

    /**
     * Forks are reused only for the same commits, step and attempt. Throws {@link
     * io.github.warptally.result.InputException} if a commit does not build or run, and {@link IOException} if the search
     * cannot go on.
     */
    Report compare(Commit base, Commit head, List<String> jmhOptions, Step step, int attempt)
            throws IOException, InterruptedException;

    /** Frees the disk of the other commits' builds. */
    void keepOnly(Collection<Commit> commits) throws IOException, InterruptedException;
}
