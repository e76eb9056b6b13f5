package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Checks out and builds the sides of one run. It has the clone to itself, and leaves nothing behind. */
public final class Builder implements AutoCloseable {
    private final Repository repository;
    private final Recipe recipe;
    private final Worktrees worktrees;
    private final BuildShell shell;
    private final Consumer<String> messages;
    private final SharedFiles shared = new SharedFiles();
    private final Thread onSignal = new Thread(this::stop);

    /** Throws {@link LockFile.Taken} if another run has the clone. */
    public Builder(Repository repository, Recipe recipe, Map<String, String> environment, Consumer<String> messages)
            throws IOException, InterruptedException {
        this.repository = repository;
        this.recipe = recipe;
        this.worktrees = Worktrees.of(repository.git(), messages);
        this.shell = new BuildShell(environment);
        this.messages = messages;
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** Each checkout has a name of its own. */
    public Tree checkOut(String name, Commit commit) throws IOException, InterruptedException {
        Tree workingTree = repository.workingTree();
        Path root = rootOf(name);
        try {
            worktrees.remove(worktrees.folder().resolve(name));
            worktrees.addOrReuse(workingTree.root(), commit.hash(), root);
            new Submodules(worktrees, messages).checkOut(repository.git(), new Git(root));
        } finally {
            shell.awaitExitIfStopping();
        }
        Tree tree = workingTree.at(root);
        if (!tree.runFolder().startsWith(tree.buildFolder()) || Files.isDirectory(tree.buildFolder())) {
            // The user may have started in a folder that the commit lacks.
            Files.createDirectories(tree.runFolder());
        }
        return tree;
    }

    /** Gradle names a project and its jars after its folder. */
    private Path rootOf(String name) {
        return worktrees
                .folder()
                .resolve(name)
                .resolve(String.valueOf(repository.workingTree().root().getFileName()));
    }

    public void remove(String name) throws IOException, InterruptedException {
        worktrees.keepAsSpare(repository.workingTree().root(), rootOf(name));
        worktrees.remove(worktrees.folder().resolve(name));
    }

    /** The name is what messages call the tree. Throws {@link InputException} if it yields no benchmarks. */
    public Benchmarks build(String name, Tree tree, ProcessBuilder.Redirect output)
            throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(worktrees.folder(), "build");
        Benchmarks built = recipe.build(new BuildJob(name, tree, scratch, shell, output, messages));
        shared.check(name, tree, built);
        return built;
    }

    private void stop() {
        try {
            shell.stop();
            worktrees.close();
        } catch (IOException | InterruptedException e) {
            messages.accept(worktrees.folder() + " is left for the next run to remove. " + e.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException signalled) {
            // What failed as the worktrees vanished must not be reported.
            new CompletableFuture<Void>().join();
        }
        worktrees.close();
    }
}
