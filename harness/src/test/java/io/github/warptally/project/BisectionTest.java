package io.github.warptally.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.fixture.Project;
import io.github.warptally.project.Bisection.Finding;
import io.github.warptally.project.Bisection.Mark;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each commit's subject is its number. Commits 1 to 64 follow 0 in a line, and 67 merges 65 and 66, which fork at 10. */
class BisectionTest {
    private static Repository repository;

    /** The wrong step is the number of the measurement that comes out the other way. */
    private record Truth(IntPredicate slow, IntPredicate broken, int wrongStep, List<Integer> tried)
            implements Bisection.Trials {
        Truth(IntPredicate slow, IntPredicate broken, int wrongStep) {
            this(slow, broken, wrongStep, new ArrayList<>());
        }

        @Override
        public Mark mark(Commit commit, int attempt, int suspects) {
            tried.add(number(commit));
            if (broken.test(number(commit))) {
                return Mark.UNTESTABLE;
            }
            return slow.test(number(commit)) != (tried.size() == wrongStep) ? Mark.SLOW : Mark.FAST;
        }

        @Override
        public Mark confirm(Commit before, Commit suspect, int attempt) {
            return slow.test(number(suspect)) && !slow.test(number(before)) ? Mark.SLOW : Mark.FAST;
        }
    }

    @BeforeAll
    static void makeHistory() throws IOException, InterruptedException {
        Project project = Project.create();
        project.sh("""
                commit() { printf 'commit refs/tags/c%s\\nmark :1%s\\ncommitter t <t> 0 +0000\\ndata <<.\\n%s\\n.\\n' $1 $1 $1; }
                {
                  commit 0
                  for i in $(seq 64); do commit $i; echo "from :1$((i - 1))"; done
                  commit 65; echo "from :110"
                  commit 66; echo "from :165"
                  commit 67; echo "from :164"; echo "merge :166"
                } | git fast-import --quiet
                """);
        repository = Repository.around(project.folder());
    }

    private static int number(Commit commit) {
        return Integer.parseInt(commit.subject());
    }

    private static Finding search(int good, int bad, Truth truth) throws IOException, InterruptedException {
        return new Bisection(repository, repository.commit("", "c" + good), repository.commit("", "c" + bad))
                .run(truth);
    }

    private static void assertFinds(Finding finding, int before, int slow) {
        assertThat(List.of(number(finding.before()), number(finding.slow()))).containsExactly(before, slow);
        assertThat(finding.confirmed()).isTrue();
        assertThat(finding.untestable()).isEmpty();
    }

    @Test
    void findsTheFirstAndTheLastOf64InSixSteps() throws Exception {
        for (int culprit : new int[] {1, 64}) {
            var truth = new Truth(commit -> commit >= culprit, _ -> false, 0);
            assertFinds(search(0, 64, truth), culprit - 1, culprit);
            assertThat(truth.tried).hasSize(6);
        }
    }

    @Test
    void recoversFromAWrongMeasurementAtAnyStep() throws Exception {
        var random = new Random(16);
        for (int wrongStep = 1; wrongStep <= 6; wrongStep++) {
            int culprit = 1 + random.nextInt(64);
            assertFinds(
                    search(0, 64, new Truth(commit -> commit >= culprit, _ -> false, wrongStep)), culprit - 1, culprit);
        }
    }

    @Test
    void passesOverAStretchThatDoesNotBuildInAFewSteps() throws Exception {
        var truth = new Truth(commit -> commit >= 55, commit -> commit >= 22 && commit <= 42, 0);

        assertFinds(search(0, 64, truth), 54, 55);
        assertThat(truth.tried).hasSizeLessThan(15);
    }

    @Test
    void namesEveryCandidateWhereTheCulpritsParentDoesNotBuild() throws Exception {
        Finding finding = search(0, 8, new Truth(commit -> commit >= 5, commit -> commit == 4 || commit == 5, 0));

        assertThat(List.of(number(finding.before()), number(finding.slow()))).containsExactly(3, 6);
        assertThat(finding.untestable()).map(BisectionTest::number).containsExactlyInAnyOrder(4, 5);
    }

    @Test
    void followsAMergeIntoItsBranchAndConfirmsAgainstTheParentThere() throws Exception {
        assertFinds(search(60, 67, new Truth(commit -> commit >= 65, _ -> false, 0)), 10, 65);
    }

    @Test
    void doesNotVouchForACommitThatIsNoSlowerThanItsParent() throws Exception {
        assertThat(search(0, 4, new Truth(_ -> false, _ -> false, 0)).confirmed())
                .isFalse();
    }

    @Test
    void theGoodCommitMustComeFirst() {
        assertThatThrownBy(() -> search(9, 3, null)).hasMessageContaining("Name the older one first");
    }
}
