package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs git in a folder, without a shell. */
record Git(Path folder) {
    private record Answer(boolean yes, String text) {}

    /** What it printed. Throws if it failed. */
    String run(String... arguments) throws IOException, InterruptedException {
        Answer answer = ask(arguments);
        if (!answer.yes) {
            throw new InputException("git " + arguments[0] + " failed in " + folder + ": " + answer.text);
        }
        return answer.text;
    }

    boolean succeeds(String... arguments) throws IOException, InterruptedException {
        return ask(arguments).yes;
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
        return new Answer(git.waitFor() == 0, text.stripTrailing());
    }
}
