package io.github.warptally.github;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.fixture.GitHub;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommentTest {
    @AutoClose
    private final GitHub github = new GitHub();

    private final List<Long> pauses = new ArrayList<>();
    private final Subject subject = new Subject("" + GitHub.NUMBER, github.head, "", null, false);

    private String publish(String key, String headline) throws IOException, InterruptedException {
        return new Comment(subject, key, GitHub.BOT)
                .publishWith(
                        Scratch.file("### " + headline),
                        github.environment(),
                        (time, _) -> pauses.add(time.toSeconds()));
    }

    private List<String> headlines() {
        return github.notes.stream()
                .map(note -> note.body().lines().toList().getLast())
                .toList();
    }

    @Test
    void eachKeyKeepsOneComment() throws Exception {
        assertThat(publish("gpu-large", "one")).startsWith("Posted https://");
        publish("gpu", "two");
        assertThat(publish("gpu", "three ✅")).startsWith("Updated https://");

        assertThat(headlines()).containsExactly("### one", "### three ✅");
    }

    @Test
    void aCopyOfTheMarkerIsNotTakenForOurs() throws Exception {
        publish("k", "old");
        String copy = github.notes.removeFirst().body();
        List<GitHub.Note> others =
                List.of(github.add("stranger", copy), github.add(null, copy), github.add(GitHub.BOT, "> " + copy));

        publish("k", "new");

        assertThat(github.notes).hasSize(4).containsAll(others);
        assertThat(headlines()).endsWith("### new");
    }

    @Test
    void pagesAreReadUntilOursIsFound() throws Exception {
        for (int i = 0; i < 450; i++) {
            github.add("talker", "words");
            if (i == 250) {
                publish("k", "old");
            }
        }
        github.requests.clear();

        publish("k", "new");

        assertThat(headlines()).hasSize(451).contains("### new").doesNotContain("### old");
        assertThat(github.requests)
                .filteredOn(line -> line.contains("per_page=100"))
                .hasSize(3);
    }

    @Test
    void aStaleRunLeavesTheNewerReport() throws Exception {
        publish("k", "newer");
        github.head = "b".repeat(40);

        assertThat(publish("k", "stale")).contains("has moved on");
        assertThat(headlines()).containsExactly("### newer");
    }

    @Test
    void aCommentThatWasJustDeletedIsMadeAgain() throws Exception {
        publish("k", "old");
        github.fail("PATCH", 404, "Not Found");

        assertThat(publish("k", "new")).startsWith("Posted");
    }

    @Test
    void aLostAnswerMakesNoSecondComment() throws Exception {
        github.fail("GET", 502, "Bad Gateway");
        github.fail("POST", 0, "");

        assertThat(publish("k", "once")).startsWith("Updated");
        assertThat(headlines()).containsExactly("### once");
        assertThat(pauses).containsExactly(2L, 4L);
    }

    @Test
    void anOutageEndsWithItsCauseAndWithoutTheToken() {
        for (int i = 0; i < 3; i++) {
            github.fail("GET", 503, "Echo of " + GitHub.TOKEN);
        }

        assertThatThrownBy(() -> publish("k", "x"))
                .hasMessage("GitHub answered 503 to GET /api/v3/repos/acme/kernels/issues/7/comments: Echo of ***");
    }

    @Test
    void waitsAsLongAsARateLimitAsks() throws Exception {
        github.fail("GET", 403, "You have exceeded a secondary rate limit.");
        github.fail("GET", 429, "");
        github.fail("POST", 403, "", "Retry-After", "17");

        publish("k", "x");

        assertThat(pauses).containsExactly(60L, 120L, 17L);
        assertThat(headlines()).containsExactly("### x");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403})
    void asksNothingMoreOfASpentLimit(int status) {
        String reset = Long.toString(Instant.now().getEpochSecond() + 3600);
        github.fail("GET", status, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset);

        assertThatThrownBy(() -> publish("k", "x")).hasMessageStartingWith("GitHub's rate limit asks for another 3");
        assertThat(github.requests).hasSize(1);
        assertThat(pauses).isEmpty();
    }

    @Test
    void aLimitThatNeverLiftsIsGivenUpOn() {
        for (int i = 0; i < 20; i++) {
            github.fail("GET", 429, "", "Retry-After", "0");
        }

        assertThatThrownBy(() -> publish("k", "x")).hasMessageContaining("300 s in all");
        assertThat(pauses).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L);
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 307})
    void followsARenamedRepositoryWithTheSameRequest(int status) throws Exception {
        github.fail("POST", status, "Moved", "Location", github.address() + "/repositories/1/issues/7/comments");

        publish("k", "x");

        assertThat(headlines()).containsExactly("### x");
    }

    @Test
    void theTokenGoesToNoOtherServer() {
        try (var other = new GitHub()) {
            github.fail("GET", 307, "", "Location", other.address());
            github.fail("GET", 200, "", "Link", "<" + other.address() + ">; rel=\"next\"");

            assertThatThrownBy(() -> publish("k", "x")).hasMessageContaining("another server");
            assertThatThrownBy(() -> publish("k", "x")).hasMessageContaining("another server");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void pagesInACircleEnd() {
        github.fail("GET", 200, "", "Link", "<comments?per_page=100>; rel=\"next\"");

        assertThatThrownBy(() -> publish("k", "x")).hasMessageContaining("run in a circle");
    }
}
