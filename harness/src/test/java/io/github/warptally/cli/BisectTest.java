package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BisectTest {
    private final Path reports = Scratch.folder();
    private Project project;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create().benchmark(5);
    }

    private Call bisect(String... arguments) throws IOException {
        Stream<String> usual = Stream.of(
                "bisect",
                "--directory=" + project.folder(),
                "--reports=" + reports,
                "--build=test ! -f broken\n" + Project.BUILD,
                "--no-counters",
                "--explain-time=0",
                "--threshold=50%",
                "--max-forks=3");
        return Call.in(
                Project.environment(),
                Stream.concat(usual, Stream.of(arguments)).toArray());
    }

    @Test
    void findsTheSlowCommitBeyondOneThatDoesNotBuildAndResumesWithoutMeasuring() throws IOException {
        String good = project.commit();
        String slow = project.kernel(100).commit();
        project.file("broken", "").commit();
        project.sh("rm broken && touch unused");
        project.commit();
        project.kernel(1);

        Call first = bisect(good, "HEAD");

        assertThat(first.status()).as(first.err()).isZero();
        assertThat(first.out())
                .contains("1 regression", "It changes kernel.ptx.", good.substring(0, 10))
                .endsWith("\n" + slow + "\n");
        assertThat(project.sh("git status --short; git worktree list")).hasLineCount(2);
        String forks = project.sh("find " + reports.toAbsolutePath() + " -path '*/head/*' -printf '%p %T@\\n' | sort");

        Call again = bisect(good, "HEAD");

        assertThat(again.out()).endsWith("\n" + slow + "\n");
        assertThat(again.err()).contains("is slow, as an earlier run found");
        assertThat(project.sh("find " + reports.toAbsolutePath() + " -path '*/head/*' -printf '%p %T@\\n' | sort"))
                .isEqualTo(forks);
    }

    @Test
    void saysWhyItCannotStart() throws IOException {
        String good = project.commit();
        String same = project.commit();
        project.file("broken", "").commit();

        bisect(good).assertNoVerdict("bisect takes a good and a bad commit");
        bisect("nowhere", "HEAD").assertNoVerdict("The good commit nowhere is not in this clone");
        bisect(good, "HEAD").assertNoVerdict("failed with status 1. Its output is in " + reports.resolve("builds"));
        bisect(good, same).assertNoVerdict("so there is nothing to find");
    }
}
