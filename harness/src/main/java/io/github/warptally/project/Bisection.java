package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Searches the commits between a good and a bad one in the order of git's own bisection. A measurement can be wrong, so
 * the search ends only when a direct comparison confirms it.
 */
public final class Bisection {
    public enum Mark {
        FAST,
        SLOW,
        /** It does not build, or the benchmark does not run in it. */
        UNTESTABLE
    }

    /** Each attempt must measure anew. */
    public interface Trials {
        /** Takes how many commits are still in question. */
        Mark mark(Commit commit, int attempt, int suspects) throws IOException, InterruptedException;

        /** {@link Mark#SLOW} if the second is proven to be slower than the first. */
        Mark confirm(Commit before, Commit suspect, int attempt) throws IOException, InterruptedException;
    }

    /**
     * Where the search ended.
     *
     * @param before the slow commit's parent, or else the last fast commit that could be measured
     * @param untestable the commits between the two, any of which may be the first slow one
     */
    public record Finding(Commit before, Commit slow, List<Commit> untestable, boolean confirmed) {}

    public static final int ATTEMPTS = 3;

    private final Repository repository;
    private final Commit good;
    private final Commit bad;
    private final Map<Commit, Mark> marks = new HashMap<>();

    /** Throws unless the bad commit descends from the good one. */
    public Bisection(Repository repository, Commit good, Commit bad) throws IOException, InterruptedException {
        if (good.equals(bad) || !repository.git().succeeds("merge-base", "--is-ancestor", good.hash(), bad.hash())) {
            throw new InputException("The good commit " + good + " is not an ancestor of the bad one, " + bad
                    + ". Name the older one first. For two branches, start from their git merge-base.");
        }
        this.repository = repository;
        this.good = good;
        this.bad = bad;
    }

    public Finding run(Trials trials) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            Finding found = search(trials, attempt);
            Commit before = found.untestable.isEmpty() ? parentOr(found.slow, found.before) : found.before;
            Mark mark = trials.confirm(before, found.slow, attempt);
            if (mark == Mark.UNTESTABLE && !before.equals(found.before)) {
                before = found.before;
                mark = trials.confirm(before, found.slow, attempt);
            }
            if (mark == Mark.SLOW || attempt == ATTEMPTS) {
                return new Finding(before, found.slow, found.untestable, mark == Mark.SLOW);
            }
            // A wrong mark draws the search to itself, so it is one of these two.
            marks.remove(found.slow);
            marks.remove(found.before);
        }
    }

    private Finding search(Trials trials, int attempt) throws IOException, InterruptedException {
        List<Commit> fast = new ArrayList<>(List.of(good));
        Commit slow = bad;
        Map<String, Commit> untestable = new HashMap<>();
        int passedOver = 0;
        while (true) {
            List<String> suspects = suspects(fast, slow);
            List<String> open = new ArrayList<>(suspects);
            open.remove(slow.hash());
            open.removeAll(untestable.keySet());
            if (open.isEmpty()) {
                return new Finding(
                        fast.getLast(),
                        slow,
                        suspects.stream()
                                .filter(untestable::containsKey)
                                .map(untestable::get)
                                .toList(),
                        false);
            }
            // Commits that do not build come in stretches, so each further one triples the step away from the middle.
            Commit next = repository.commit(open.get((int) Math.min(open.size() - 1, Math.pow(3, passedOver) - 1)));
            Mark known = marks.get(next);
            Mark mark = known != null ? known : trials.mark(next, attempt, suspects.size());
            marks.put(next, mark);
            passedOver = mark == Mark.UNTESTABLE ? passedOver + 1 : 0;
            switch (mark) {
                case FAST -> fast.add(next);
                case SLOW -> slow = next;
                case UNTESTABLE -> untestable.put(next.hash(), next);
            }
        }
    }

    /** Those that halve the rest best come first. */
    private List<String> suspects(List<Commit> fast, Commit slow) throws IOException, InterruptedException {
        String[] arguments = Stream.of(
                        Stream.of("rev-list", "--bisect-all", slow.hash()),
                        fast.stream().map(commit -> "^" + commit.hash()),
                        Stream.of("--"))
                .flatMap(words -> words)
                .toArray(String[]::new);
        return repository
                .git()
                .run(arguments)
                .lines()
                .map(line -> line.split(" ", 2)[0])
                .toList();
    }

    private Commit parentOr(Commit commit, Commit otherwise) throws IOException, InterruptedException {
        String parent = repository.git().run("rev-list", "--parents", "-1", commit.hash(), "--");
        String[] hashes = parent.split(" ", -1);
        return hashes.length > 1 ? repository.commit(hashes[1]) : otherwise;
    }
}
