package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The base commit, checked out for the time of a run. It lies outside the working tree, whose build would find it. */
public final class BaseTree implements AutoCloseable {
    private static final String JMH = "org.openjdk.jmh";

    private final Git head;
    private final String commit;
    private final Path root;
    private final Consumer<String> messages;
    private final Thread onSignal = new Thread(this::stop);

    private BaseTree(Git head, String commit, Path root, Consumer<String> messages) {
        this.head = head;
        this.commit = commit;
        this.root = root;
        this.messages = messages;
    }

    /** Takes a folder of the working tree. */
    public static BaseTree checkOut(Path folder, String revision, Consumer<String> messages)
            throws IOException, InterruptedException {
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + ": There is no such folder.");
        }
        var head = new Git(folder);
        boolean shallow = head.run("rev-parse", "--is-shallow-repository").equals("true");
        if (head.succeeds(
                "config", "--local", "--includes", "--get-regexp", "^http\\..*extraheader$", "^[Aa][Uu][Tt][Hh]")) {
            throw new InputException("The clone holds a token, which the builds and the benchmarks could read."
                    + " Give actions/checkout persist-credentials: false.");
        }
        String[] resolve = {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"};
        if (!head.succeeds(resolve)) {
            throw new InputException("The base " + revision + " is not in this clone"
                    + (shallow ? ", which is shallow. Fetch it, or give actions/checkout fetch-depth: 2." : "."));
        }
        // A warning, such as that a name is ambiguous, comes first.
        String commit = head.run(resolve).lines().toList().getLast();
        var tree = new BaseTree(head, commit, Files.createTempDirectory("warptally-base"), messages);
        head.run("worktree", "add", "--detach", tree.root.toString(), commit);
        Runtime.getRuntime().addShutdownHook(tree.onSignal);
        return tree;
    }

    public String commit() {
        return commit;
    }

    /** The counterpart of the working tree's folder, with the submodules that the working tree has. */
    public Path folder() throws IOException, InterruptedException {
        new Git(root).run("submodule", "update", "--recursive");
        return root.resolve(prefix());
    }

    private String prefix() throws IOException, InterruptedException {
        return head.run("rev-parse", "--show-prefix");
    }

    /** Whether the working tree's folder is the first to have benchmarks. */
    public boolean predatesJmh() throws IOException, InterruptedException {
        return head.mentions(JMH, "") && !new Git(root).mentions(JMH, prefix());
    }

    private void stop() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
        remove();
    }

    /** A folder that is left behind changes no verdict. */
    private void remove() {
        try {
            head.run("worktree", "remove", "--force", root.toString());
        } catch (IOException | InterruptedException | InputException e) {
            messages.accept(root + " is left behind. " + e.getMessage());
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onSignal);
        remove();
    }
}
