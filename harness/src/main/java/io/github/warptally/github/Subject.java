package io.github.warptally.github;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pull request that a report is about. What is not known is empty.
 *
 * @param commit the head that was measured
 * @param link where the whole report is
 * @param source where the run's code came from, if only the run itself vouches for the number
 * @param readOnly whether the token is expected to be refused, as in a fork's own run
 */
public record Subject(
        String number, String commit, String link, @Nullable Source source, boolean readOnly) {
    /** What GitHub says of a run, which the run cannot forge. */
    public record Source(String repository, String branch, String conclusion) {}

    /** The action leaves the number beside the report, since a fork's run is not linked to its pull request. */
    private static final String NUMBER_FILE = "pull-request.txt";

    public Subject {
        if (!number.matches("[1-9]\\d{0,9}")) {
            throw new InputException("The pull request's number is missing, or is not a number.");
        }
        if (!commit.matches("(\\p{XDigit}{7,64})?")) {
            throw new InputException("--commit takes a commit's hash, not '" + commit + "'.");
        }
        if (!link.matches("(https?://[\\p{Graph}&&[^<>\\\\]]{1,1000})?")) {
            throw new InputException("--link takes a web address, not '" + link + "'.");
        }
    }

    /** From the event that started a workflow. */
    public static Subject ofEvent(Map<String, String> environment, Path report) throws IOException {
        String file = environment.getOrDefault("GITHUB_EVENT_PATH", "");
        JsonValue event = file.isEmpty() ? JsonValue.EMPTY : JsonValue.parse(Files.readAllBytes(Path.of(file)));
        JsonValue run = event.at("workflow_run");
        if (run.textAt("event").equals("pull_request")) {
            return new Subject(
                    untrusted(report.resolveSibling(NUMBER_FILE), 100).strip(),
                    run.textAt("head_sha"),
                    run.textAt("html_url"),
                    new Source(
                            run.textAt("head_repository", "full_name"),
                            run.textAt("head_branch"),
                            run.textAt("conclusion")),
                    false);
        }
        JsonValue pull = event.at("pull_request");
        if (pull.fields().isEmpty()) {
            throw new InputException("No pull request started this run. Name one with --pull-request.");
        }
        return new Subject(
                pull.textAt("number"),
                pull.textAt("head", "sha"),
                event.textAt("repository", "html_url") + "/actions/runs/"
                        + environment.getOrDefault("GITHUB_RUN_ID", ""),
                null,
                !pull.textAt("head", "repo", "full_name").equals(pull.textAt("base", "repo", "full_name")));
    }

    public Subject linkedTo(String address) {
        return address.isEmpty() ? this : new Subject(number, commit, address, source, readOnly);
    }

    /** The start of a file that a fork may have made. As a link, it could name the file that holds the token. */
    static String untrusted(Path file, int mostBytes) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException(file + " is not a plain file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(mostBytes), StandardCharsets.UTF_8);
        }
    }

    /** Whether the pull request still ends in the commit. Throws if it is not the run's at all. */
    boolean isCurrent(JsonValue pull) {
        JsonValue head = pull.at("head");
        if (head.textAt("sha").isEmpty()) {
            throw new InputException("GITHUB_API_URL does not answer as GitHub's API does.");
        }
        if (source != null
                && !(source.repository.equals(head.textAt("repo", "full_name"))
                        && source.branch.equals(head.textAt("ref")))) {
            throw new InputException("The artifact names pull request " + number + ", which its run was not for.");
        }
        return head.textAt("sha").regionMatches(true, 0, commit, 0, commit.length());
    }
}
