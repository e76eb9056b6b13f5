package io.github.warptally;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** In place of the command, a script lists the runs, and can first let another job store its own. */
class StoreHistoryTest {
    private Project remote;

    @BeforeEach
    void setUp() throws IOException {
        remote = Project.create().file("results/1.json", "[]").file("bin/warptally", """
                #!/bin/sh
                if [ -f "$REMOTE/rival" ]; then
                  mv "$REMOTE/rival" "$REMOTE/started" && sh "$REMOTE/started"
                fi
                ls "$2" >"$6"
                """);
        remote.sh("chmod +x bin/warptally");
    }

    private String command(String branch, String commit, int time) throws IOException {
        return "'%s' \"$REMOTE\" %s cpu %s %d \"$REMOTE/results\""
                .formatted(Path.of("../scripts/store-history").toRealPath(), branch, commit, time);
    }

    private Shell store(String branch, String commit, int time) throws IOException {
        return Shell.run(
                command(branch, commit, time),
                remote.folder(),
                Map.of(
                        "REMOTE",
                        remote.folder().toString(),
                        "PATH",
                        remote.folder() + "/bin:" + System.getenv("PATH")));
    }

    @Test
    void runsThatOvertakeEachOtherOrRepeatACommitLoseNothing() throws IOException {
        remote.file("rival", command("history", "bb", 2));
        assertThat(store("history", "aa", 1).status()).isZero();
        remote.file("rival", "GIT_AUTHOR_NAME=rival " + command("history", "cc", 3));
        assertThat(store("history", "cc", 3).status()).isZero();

        assertThat(remote.sh("git show history:cpu/README.md").lines())
                .containsExactlyInAnyOrder(
                        "1970-01-01T000001-aa",
                        "1970-01-01T000002-bb",
                        "1970-01-01T000003-cc",
                        "1970-01-01T000003.2-cc");
    }

    @Test
    void aBranchOfSourcesIsLeftAloneAndARefusedPushIsNotRepeated() throws IOException {
        assertThat(store("main", "aa", 1).output()).contains("holds something other than warptally's history");

        remote.file(".git/hooks/pre-receive", "#!/bin/sh\necho Read only; exit 1\n")
                .sh("chmod +x .git/hooks/*");
        Shell refused = store("history", "aa", 1);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.output()).containsOnlyOnce("Read only");
    }
}
