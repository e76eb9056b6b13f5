package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One tree that is being built.
 *
 * @param name what messages call it, such as "base"
 * @param scratch an empty folder outside the tree
 */
record BuildJob(
        String name,
        Tree tree,
        Path scratch,
        BuildShell shell,
        ProcessBuilder.Redirect output,
        Consumer<String> messages) {
    Path folder() {
        return tree.buildFolder();
    }

    boolean succeeds(String command) throws IOException, InterruptedException {
        return status(command) == 0;
    }

    /** Runs the user's own command. */
    void run(String command) throws IOException, InterruptedException {
        requireSuccess(status(command), "");
    }

    /** Runs a command that the user has not seen. */
    void runWorkedOut(String command) throws IOException, InterruptedException {
        messages.accept("$ " + command);
        requireSuccess(
                status(command),
                "\nThe command was: " + command + "\nTo add to it, set --build-options. To replace it, set --build.");
    }

    private int status(String command) throws IOException, InterruptedException {
        return shell.run(command, folder(), output);
    }

    private void requireSuccess(int status, String advice) {
        if (status != 0) {
            File log = output.file();
            throw failure("failed with status " + status + ". Its output is in " + (log == null ? "the log" : log) + "."
                    + advice);
        }
    }

    /** The words go on from "The build of base". */
    InputException failure(String words) {
        return new InputException("The build of " + name + " " + words);
    }

    String names(Collection<Path> paths) {
        return paths.stream().map(tree::name).sorted().collect(Collectors.joining(", "));
    }

    /** The folder and those around it, as far as the tree's root. */
    Stream<Path> outwardFrom(Path folder) {
        return Stream.iterate(folder, outer -> outer != null && outer.startsWith(tree.root()), Path::getParent);
    }

    /** The project's wrapper script for a build tool, if it has one. */
    Optional<String> wrapper(String file) {
        return outwardFrom(folder())
                .map(outer -> outer.resolve(file))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(script -> (Files.isExecutable(script) ? "" : "sh ") + BuildShell.quote("./" + tree.name(script)));
    }
}
