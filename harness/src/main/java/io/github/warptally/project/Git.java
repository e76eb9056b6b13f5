package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs git in a folder, without a shell. */
record Git(Path folder) {
    private record Answer(int status, String text) {}

    /** What it printed. Throws if it failed. */
    String run(String... arguments) throws IOException, InterruptedException {
        Answer answer = ask(arguments);
        if (answer.status != 0) {
            throw failure(arguments[0], answer);
        }
        return answer.text;
    }

    boolean succeeds(String... arguments) throws IOException, InterruptedException {
        return ask(arguments).status == 0;
    }

    /** Whether a tracked file under the path, or one of a submodule, holds the text. */
    boolean mentions(String text, String path) throws IOException, InterruptedException {
        Answer answer = ask("grep", "-qF", "--recurse-submodules", text, "--", ":(literal)./" + path);
        if (answer.status > 1) {
            throw failure("grep", answer);
        }
        return answer.status == 0;
    }

    private InputException failure(String command, Answer answer) {
        return new InputException("git " + command + " failed in " + folder + ": " + answer.text);
    }

    private Answer ask(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
        Process git = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        git.getOutputStream().close();
        String text = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Answer(git.waitFor(), text.stripTrailing());
    }
}
