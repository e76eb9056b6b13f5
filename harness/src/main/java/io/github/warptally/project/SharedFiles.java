package io.github.warptally.project;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The files on the sides' class paths that lie outside their trees. A build that installs there would put its own code
 * into the other side, and hide a regression.
 */
final class SharedFiles {
    private final Map<Path, Long> modified = new HashMap<>();

    /** For after each build. */
    void check(String name, Tree tree, Benchmarks built) throws IOException {
        for (Map.Entry<Path, Long> file : modified.entrySet()) {
            if (file.getKey().toFile().lastModified() != file.getValue()) {
                throw new IOException("The build of " + name + " changed " + file.getKey()
                        + ", which the other side runs too. Keep each side's classes in its own tree: with Maven,"
                        + " package instead of installing.");
            }
        }
        for (Path entry : built.classPath()) {
            Path place = entry.endsWith("*") ? entry.resolveSibling("") : entry;
            if (!place.startsWith(tree.root()) && Files.exists(place)) {
                try (Stream<Path> files = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
                    files.filter(file -> file.toString().matches(".*\\.(jar|class)"))
                            .forEach(file -> modified.put(file, file.toFile().lastModified()));
                }
            }
        }
    }
}
