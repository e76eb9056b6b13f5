package io.github.warptally.result;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the folders that {@code ab} wrote, however a download has nested them. */
public final class AbFolders {
    public static final String MARKER = "experiment.id";
    public static final String BASE = "base";
    public static final String HEAD = "head";

    /** So that naming the wrong folder does not search a whole disk. */
    private static final int DEEPEST = 6;

    private AbFolders() {}

    public static boolean isOne(Path folder) {
        return Files.isRegularFile(folder.resolve(MARKER));
    }

    /** The folder itself, or else those below it, in the order of their paths. Hidden ones are passed over. */
    public static List<Path> in(Path root) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), DEEPEST + 1, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    if (!folder.equals(root) && folder.getFileName().toString().startsWith(".")) {
                        return FileVisitResult.SKIP_SUBTREE;
                    }
                    if (isOne(folder)) {
                        found.add(folder);
                        return FileVisitResult.SKIP_SUBTREE;
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                    // A shard that cannot be reached is reported as missing.
                    if (file.equals(root)) {
                        throw e;
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw ResultFile.unreadable(root, e);
        }
        return found.stream().sorted().toList();
    }
}
