package io.github.warptally.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs git in a folder, without a shell. */
record Git(Path folder) {
    /** Each character of the output is one byte. */
    private record Answer(int status, String output, String errors) {}

    /** What it printed, without the last line's end. Throws if it failed. */
    String run(String... arguments) throws IOException, InterruptedException {
        String text = new String(bytes(arguments).getBytes(ISO_8859_1), UTF_8);
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    /** For a command that is given {@code -z}. */
    List<String> records(String... arguments) throws IOException, InterruptedException {
        return split(run(arguments)).toList();
    }

    /** For a command that lists files with {@code -z}. A URI can name one that the locale's characters cannot. */
    List<Path> files(String... arguments) throws IOException, InterruptedException {
        String parent = folder.toUri().toString();
        return split(bytes(arguments))
                .map(name ->
                        URLEncoder.encode(name, ISO_8859_1).replace("+", "%20").replace("%2F", "/"))
                .map(name -> Path.of(URI.create(parent + name)))
                .toList();
    }

    private static Stream<String> split(String output) {
        return Stream.of(output.split("\0")).filter(record -> !record.isEmpty());
    }

    private String bytes(String... arguments) throws IOException, InterruptedException {
        Answer answer = ask(arguments);
        if (answer.status != 0) {
            throw failure(arguments[0], answer);
        }
        return answer.output;
    }

    boolean succeeds(String... arguments) throws IOException, InterruptedException {
        return ask(arguments).status == 0;
    }

    boolean finds(String text, Path under) throws IOException, InterruptedException {
        Answer answer = ask("grep", "-qF", "--recurse-submodules", text, "--", ":(literal)./" + under);
        if (answer.status > 1) {
            throw failure("grep", answer);
        }
        return answer.status == 0;
    }

    /** A file that git keeps for this working tree. */
    Path ownFile(String name) throws IOException, InterruptedException {
        return folder.resolve(run("rev-parse", "--git-path", name));
    }

    private InputException failure(String command, Answer answer) {
        return new InputException("git " + command + " failed in " + folder + ": " + answer.errors);
    }

    private Answer ask(String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
        // A fetch without credentials must fail, and not wait for a password.
        builder.environment().put("GIT_TERMINAL_PROMPT", "0");
        Process git = builder.directory(folder.toFile()).start();
        git.getOutputStream().close();
        CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                () -> git.errorReader(UTF_8).lines().collect(Collectors.joining("\n")), Thread::startVirtualThread);
        String output = new String(git.getInputStream().readAllBytes(), ISO_8859_1);
        return new Answer(git.waitFor(), output, errors.join());
    }
}
