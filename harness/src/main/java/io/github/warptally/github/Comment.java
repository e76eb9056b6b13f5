package io.github.warptally.github;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The one comment that a job keeps on a pull request.
 *
 * @param key tells it from those of other jobs
 * @param author the token's login, which GitHub does not tell to the token of a workflow or an app
 */
public record Comment(Subject subject, String key, String author) {
    private static final int ATTEMPTS = 3;

    /** Returns what became of it. */
    public String publish(Path report, Map<String, String> environment, Consumer<String> messages)
            throws IOException, InterruptedException {
        return publishWith(report, environment, (time, reason) -> {
            messages.accept(reason + " Waiting for " + time.toSeconds() + " s.");
            Thread.sleep(time);
        });
    }

    String publishWith(Path report, Map<String, String> environment, Api.Pause pause)
            throws IOException, InterruptedException {
        Body body = Body.of(key, subject, report);
        try (var api = new Api(environment, pause)) {
            for (int attempt = 1; ; attempt++) {
                try {
                    return write(api, body);
                } catch (Refusal e) {
                    if (e.status == 403 && subject.readOnly()) {
                        return "A fork's run may not comment. The report is in the job's summary, and a second"
                                + " workflow can post it: see docs/pull-requests.md.";
                    }
                    if (e.status == 403 || e.status == 404) {
                        throw new IOException(
                                e.getMessage() + "\nThe token needs the permission pull-requests: write.", e);
                    }
                    if (!e.mayPass() || attempt == ATTEMPTS) {
                        throw e;
                    }
                    // A comment may have been made although its answer was lost, so each attempt looks for it anew.
                    pause.take(Duration.ofSeconds(2L * attempt), e.getMessage() + ".");
                }
            }
        }
    }

    private String write(Api api, Body body) throws IOException, InterruptedException {
        String comments = "issues/" + subject.number() + "/comments";
        Optional<JsonValue> ours = api.find(
                comments, comment -> isOurs(comment) && comment.textAt("body").startsWith(body.marker()));
        // Asked last, so that a newer run has the least time to come between.
        if (!subject.isCurrent(api.get("pulls/" + subject.number()))) {
            return "The pull request has moved on from " + subject.commit() + ", so the comment is left as it is.";
        }
        if (ours.isPresent()) {
            try {
                return "Updated "
                        + api.write("PATCH", "issues/comments/" + ours.get().textAt("id"), body.text())
                                .textAt("html_url");
            } catch (Refusal e) {
                // With 404, someone has just deleted it.
                if (e.status != 404) {
                    throw e;
                }
            }
        }
        JsonValue made = api.write("POST", comments, body.text());
        return "Posted " + made.textAt("html_url")
                + (isOurs(made)
                        ? ""
                        : " as " + made.textAt("user", "login")
                                + ". Pass that as --author, or each run adds a comment.");
    }

    private boolean isOurs(JsonValue comment) {
        return comment.textAt("user", "login").equalsIgnoreCase(author);
    }
}
