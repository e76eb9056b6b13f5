package io.github.warptally.cli;

import io.github.warptally.github.Comment;
import io.github.warptally.github.Subject;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Posts a report. It is a command of its own so that no process that runs the user's code has the token. */
@Command(
        description = "Put a report on a pull request on GitHub, in place of the last one.",
        footer = "%nReads GITHUB_TOKEN, GITHUB_API_URL and GITHUB_REPOSITORY. Exits with 2 if it could not post.")
final class CommentCommand implements Callable<Integer> {
    @Parameters(paramLabel = "REPORT.md", description = "A report in Markdown.")
    Path report = Path.of("");

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "Each key has a comment of its own (default: ${DEFAULT-VALUE}).")
    String key = "benchmarks";

    @Option(
            names = "--author",
            paramLabel = "LOGIN",
            description = "Whose token it is. No other's comment is replaced (default: ${DEFAULT-VALUE}).")
    String author = "github-actions[bot]";

    @Option(
            names = "--pull-request",
            paramLabel = "NUMBER",
            description = "Where to post (default: by the event that started the workflow).")
    @Nullable
    String number;

    @Option(
            names = "--commit",
            paramLabel = "HASH",
            description = "With --pull-request, the head that was measured. Nothing is posted if there is a newer one.")
    String commit = "";

    @Option(
            names = "--link",
            paramLabel = "URL",
            description = "Where the full report is (default: the workflow's run).")
    String link = "";

    private final Terminal terminal;

    CommentCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (number == null && !commit.isEmpty()) {
            throw new InputException("--commit goes with --pull-request.");
        }
        Subject subject = number == null
                ? Subject.ofEvent(terminal.environment(), report)
                : new Subject(number, commit, "", null, false);
        terminal.say(new Comment(subject.linkedTo(link), key, author)
                .publish(report, terminal.environment(), terminal::say));
        return Warptally.PASSED;
    }
}
