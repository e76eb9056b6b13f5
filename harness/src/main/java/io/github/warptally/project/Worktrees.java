package io.github.warptally.project;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The commits that one run has checked out. They lie outside the working tree, whose build would find them. The lock
 * file lists them, so that the next run can remove what a killed one left.
 */
final class Worktrees implements AutoCloseable {
    private record Worktree(Path repository, Path root) {}

    private static final int NAME_DIGITS = 12;
    private static final int DELETING_THREADS = 16;

    private final LockFile lock;
    private final Path folder;
    private final Consumer<String> messages;
    private final List<Worktree> listed = new ArrayList<>();

    private Worktrees(LockFile lock, Path folder, Consumer<String> messages) {
        this.lock = lock;
        this.folder = folder;
        this.messages = messages;
    }

    static Worktrees of(Git clone, Consumer<String> messages) throws IOException, InterruptedException {
        Path file = clone.ownFile("warptally.lock");
        LockFile lock = LockFile.take(file, clone.folder());
        try {
            // The same for each run in this clone, since a side's JVM options can hold its path.
            String name = Sha256.of(file + " " + Files.getAttribute(file, "fileKey"));
            Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
            var worktrees =
                    new Worktrees(lock, temporary.resolve("warptally-" + name.substring(0, NAME_DIGITS)), messages);
            worktrees.startAfresh();
            return worktrees;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private void startAfresh() throws IOException, InterruptedException {
        if (Files.exists(folder, NOFOLLOW_LINKS)
                && !Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")))) {
            throw new InputException(folder + " belongs to another user. Have it deleted.");
        }
        String[] paths = lock.read().split("\0", -1);
        for (int i = 0; i + 1 < paths.length; i += 2) {
            listed.add(new Worktree(Path.of(paths[i]), Path.of(paths[i + 1])));
        }
        remove(folder);
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Holds the worktrees, and whatever else should go with them. */
    Path folder() {
        return folder;
    }

    synchronized void add(Path repository, String commit, Path root) throws IOException, InterruptedException {
        list(repository, root);
        new Git(repository).run("worktree", "add", "--force", "--detach", root.toString(), commit);
    }

    /** As {@link #add}, but from the spare worktree if there is one. Git then writes only the files that differ. */
    synchronized void addOrReuse(Path repository, String commit, Path root) throws IOException, InterruptedException {
        if (Files.exists(spare()) && move(repository, spare(), root)) {
            new Git(root).run("checkout", "--force", "--detach", commit, "--");
        } else {
            add(repository, commit, root);
        }
    }

    /** Makes the worktree the spare one, if there is none yet and git can rid it of all that a build left. */
    synchronized void keepAsSpare(Path repository, Path root) throws IOException, InterruptedException {
        var git = new Git(root);
        // Git neither moves nor cleans submodules.
        if (!Files.exists(spare())
                && Files.exists(root.resolve(".git"))
                && !Files.exists(root.resolve(".gitmodules"))
                && git.succeeds("reset", "--hard")
                && git.succeeds("clean", "-ffdx")) {
            move(repository, root, spare());
        }
    }

    private Path spare() {
        return folder.resolve(".spare");
    }

    private boolean move(Path repository, Path from, Path to) throws IOException, InterruptedException {
        list(repository, to);
        PathUtils.createParentDirectories(to);
        return new Git(repository).succeeds("worktree", "move", from.toString(), to.toString());
    }

    private void list(Path repository, Path root) throws IOException {
        listed.add(new Worktree(repository, root));
        save();
    }

    /** Deletes a folder, and has git forget the worktrees in it. */
    synchronized void remove(Path parent) throws IOException, InterruptedException {
        try {
            if (Files.exists(parent, NOFOLLOW_LINKS)) {
                delete(parent);
            }
        } catch (IOException | UncheckedIOException e) {
            // It changes no verdict.
            messages.accept(parent + " is left behind. " + e.getMessage());
        }
        for (Worktree worktree : List.copyOf(listed).reversed()) {
            if (worktree.root.startsWith(parent) || !Files.exists(worktree.root)) {
                if (Files.isDirectory(worktree.repository)) {
                    // Forced twice, since git locks a worktree while it adds it. It fails if the adding did.
                    new Git(worktree.repository)
                            .succeeds("worktree", "remove", "--force", "--force", worktree.root.toString());
                }
                listed.remove(worktree);
            }
        }
        save();
    }

    /** A file system can wait for the disk at each file, so many threads delete what they can first. */
    private static void delete(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree);
                var threads = new ForkJoinPool(DELETING_THREADS)) {
            List<File> files = paths.skip(1).map(Path::toFile).toList().reversed();
            threads.submit(() -> files.parallelStream().forEach(File::delete)).join();
        }
        PathUtils.deleteDirectory(tree);
    }

    private void save() throws IOException {
        lock.write(listed.stream()
                .map(worktree -> worktree.repository + "\0" + worktree.root + "\0")
                .collect(Collectors.joining()));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            remove(folder);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
