package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Gives a worktree its submodules from the user's clones of them, which takes no credentials. */
record Submodules(Worktrees worktrees, Consumer<String> messages) {
    private static final String SUBMODULE_MODE = "160000 ";

    /** The worktree is one of the clone's. A submodule that the user has not checked out is left out there too. */
    void checkOut(Git clone, Git worktree) throws IOException, InterruptedException {
        for (Map.Entry<String, String> submodule : commitsByPath(worktree).entrySet()) {
            String path = submodule.getKey();
            if (Files.exists(clone.folder().resolve(path).resolve(".git"))) {
                add(new Git(clone.folder().resolve(path)), submodule.getValue(), worktree, path);
            } else if (!commitsByPath(clone).containsKey(path)
                    && !worktree.succeeds("submodule", "update", "--init", "--recursive", "--", path)) {
                messages.accept("The submodule " + path + " is no longer in this clone, and could not be fetched.");
            }
        }
    }

    private void add(Git clone, String commit, Git parent, String path) throws IOException, InterruptedException {
        if (!clone.succeeds("cat-file", "-e", commit + "^{commit}")
                && !clone.succeeds("fetch", "--no-tags", "origin", commit)) {
            throw new InputException("The submodule " + path + " lacks the commit " + commit
                    + ", which could not be fetched either. Fetch it, or give actions/checkout fetch-depth: 0.");
        }
        Path root = parent.folder().resolve(path);
        worktrees.add(clone.folder(), commit, root);
        checkOut(clone, new Git(root));
    }

    private static Map<String, String> commitsByPath(Git git) throws IOException, InterruptedException {
        Map<String, String> commits = new HashMap<>();
        if (Files.exists(git.folder().resolve(".gitmodules"))) {
            for (String entry : git.records("ls-files", "-z", "--stage")) {
                if (entry.startsWith(SUBMODULE_MODE)) {
                    commits.put(entry.split("\t", 2)[1], entry.split(" ", 3)[1]);
                }
            }
        }
        return commits;
    }
}
