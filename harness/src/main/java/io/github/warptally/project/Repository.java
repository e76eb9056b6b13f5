package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The user's clone. */
public final class Repository {
    private final Git git;
    private final Tree workingTree;

    private Repository(Tree workingTree) {
        this.git = new Git(workingTree.root());
        this.workingTree = workingTree;
    }

    /** Takes the folder of the working tree in which builds start. */
    public static Repository around(Path folder) throws IOException, InterruptedException {
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + ": There is no such folder.");
        }
        Path real = folder.toRealPath();
        var git = new Git(real);
        Path root = Path.of(git.run("rev-parse", "--show-toplevel"));
        if (git.succeeds(
                "config", "--local", "--includes", "--get-regexp", "^http\\..*extraheader$", "^[Aa][Uu][Tt][Hh]")) {
            throw new InputException("The clone holds a token, which the builds and the benchmarks could read."
                    + " Give actions/checkout persist-credentials: false.");
        }
        Path here = Path.of("").toRealPath();
        return new Repository(new Tree(root, real, here.startsWith(root) ? here : real));
    }

    Git git() {
        return git;
    }

    public Tree workingTree() {
        return workingTree;
    }

    /** The role is what an error calls the revision, such as "The base". */
    public Commit commit(String role, String revision) throws IOException, InterruptedException {
        String[] resolve = {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"};
        if (!git.succeeds(resolve)) {
            boolean shallow = git.run("rev-parse", "--is-shallow-repository").equals("true");
            throw new InputException(role + " " + revision + " is not in this clone"
                    + (shallow ? ", which is shallow. Fetch it, or give actions/checkout fetch-depth: 2." : "."));
        }
        return commit(git.run(resolve));
    }

    Commit commit(String hash) throws IOException, InterruptedException {
        return new Commit(hash, git.run("log", "-1", "--no-show-signature", "--format=%s", hash, "--"));
    }

    /** Whether tracked files differ from the commit that is checked out. */
    public boolean hasChanges() throws IOException, InterruptedException {
        return !git.succeeds("diff", "--quiet", "HEAD", "--");
    }

    public List<String> changedFiles(Commit from, Commit to) throws IOException, InterruptedException {
        return git.records("diff", "--name-only", "-z", from.hash(), to.hash(), "--");
    }
}
