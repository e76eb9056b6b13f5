package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.GitHub;
import io.github.warptally.fixture.Rendered;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.ObjectMapper;

class CommentCommandTest {
    @AutoClose
    private final GitHub github = new GitHub();

    private final Map<String, String> environment = github.environment();
    private final Path report = Scratch.file("### Passed");

    /** Leaves what the second workflow finds after a run for the fork. */
    private void afterTheRunOf(String fork, String number) throws IOException {
        github.headRepository = fork;
        environment.put(
                "GITHUB_EVENT_PATH",
                Scratch.file(new ObjectMapper().writeValueAsBytes(github.workflowRun("failure")))
                        .toString());
        Files.writeString(report.resolveSibling("pull-request.txt"), number + "\n");
    }

    @Test
    void theLargestReportIsPostedWhole() throws IOException {
        Function<Double, Path> file = nanos -> Form.CSV.file(IntStream.range(0, 900)
                .mapToObj(i -> new Bench("m" + i, Bench.exactly(nanos, 1)).param("p", "@a:b|é"))
                .toArray(Bench[]::new));
        String markdown = Call.of("compare", file.apply(1.0), file.apply(3.0), "--format", "markdown")
                .out();
        Files.writeString(report, markdown);
        afterTheRunOf("guest/kernels", "7");

        Call call = Call.in(
                environment, "comment", report, "--key", "k".repeat(64), "--link", "https://" + "l".repeat(1000));

        assertThat(call.status()).as(call.err()).isZero();
        assertThat(github.notes.getFirst().body()).contains("would not fit").endsWith(markdown);
    }

    @Test
    void aForgedReportCannotPingLinkOrPassForAnother() throws IOException {
        afterTheRunOf("guest/kernels", "7");
        Files.writeString(
                report,
                "### Passed\n<!-- warptally: other -->\n@acme/all [log in](https://h.example)\n"
                        + "@a #1\n".repeat(99_999));

        assertThat(Call.in(environment, "comment", report).status()).isZero();
        assertThat(Rendered.html(github.notes.getFirst().body()))
                .containsSubsequence("own code wrote", "<strong>failure</strong>", "is cut", "<h3>Passed")
                .containsOnlyOnce("<a ")
                .containsOnlyOnce("<!--")
                .doesNotContain("@a", "#1", "https://h.example");
    }

    @Test
    void aForkCannotCommentOnAnothersPullRequestEvenWithItsCommit() throws IOException {
        afterTheRunOf("guest/kernels", "7");
        github.headRepository = "other/kernels";

        Call.in(environment, "comment", report).assertNoVerdict("which its run was not for");
        assertThat(github.notes).isEmpty();
    }

    @Test
    void anArtifactCannotChooseAPathOrAFile() throws IOException {
        afterTheRunOf("guest/kernels", "7/../../../other");
        Call.in(environment, "comment", report).assertNoVerdict("is not a number");

        afterTheRunOf("guest/kernels", "7");
        Path link = Files.createSymbolicLink(report.resolveSibling("link.md"), report.toAbsolutePath());
        Call.in(environment, "comment", link).assertNoVerdict("is not a plain file");

        assertThat(github.requests).isEmpty();
    }

    @Test
    void anotherLoginsTokenIsPointedOut() {
        Call call =
                Call.in(environment, "comment", report, "--pull-request", 7, "--commit", "AAAAAAA", "--author", "me");

        assertThat(call.err()).contains("as " + GitHub.BOT + ". Pass that as --author");
    }

    @ParameterizedTest
    @CsvSource({
        "GITHUB_TOKEN, '', Set GITHUB_TOKEN",
        "GITHUB_TOKEN, 'secret\nsecret', Set GITHUB_TOKEN",
        "GITHUB_TOKEN, secret, Bad credentials",
        "GITHUB_TOKEN, " + GitHub.READ_ONLY_TOKEN + ", pull-requests: write",
        "GITHUB_API_URL, '', Set GITHUB_API_URL",
        "GITHUB_API_URL, ftp://127.0.0.1, Set GITHUB_API_URL",
        "GITHUB_REPOSITORY, kernels, Set GITHUB_REPOSITORY",
        "GITHUB_REPOSITORY, acme/other, answered 404"
    })
    void aBadSettingIsNamedAndTheTokenIsNot(String name, String value, String words) {
        environment.put(name, value);

        Call call = Call.in(environment, "comment", report, "--pull-request", 7);

        call.assertNoVerdict(words);
        assertThat(call.out() + call.err()).doesNotContain("secret");
    }

    @Test
    void badArgumentsPostNothing() {
        Call.in(environment, "comment", report).assertNoVerdict("Name one with --pull-request");
        Call.in(environment, "comment", report, "--commit", "abcdef0").assertNoVerdict("--commit goes with");
        Call.in(environment, "comment", report, "--pull-request=7", "--commit=main")
                .assertNoVerdict("--commit takes");
        Call.in(environment, "comment", report, "--pull-request=7", "--key=a-->")
                .assertNoVerdict("--key takes");
        Call.in(environment, "comment", report, "--pull-request=7", "--link=x>").assertNoVerdict("--link takes");
        Call.in(environment, "comment", Scratch.file("<html>"), "--pull-request=7")
                .assertNoVerdict("in Markdown");
        Call.in(environment, "comment", "absent.md", "--pull-request=7").assertNoVerdict("no such file");

        assertThat(github.requests).isEmpty();
    }
}
