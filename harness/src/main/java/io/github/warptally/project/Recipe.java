package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * How a folder of sources becomes a benchmark jar.
 *
 * @param command the user's own line for a shell. Nothing is added to it.
 * @param glob what the jar's path in the folder matches
 */
public record Recipe(String command, String glob) {
    /** The side is the name that errors give the folder. */
    public Path build(String side, Path folder) throws IOException, InterruptedException {
        PathMatcher matcher = matcher();
        if (!Files.isDirectory(folder)) {
            throw new InputException(
                    "The build of " + side + " failed: it has no folder " + folder.getFileName() + ".");
        }
        // Standard output is for the report.
        Process shell = new ProcessBuilder("sh", "-ec", "exec >&2\n" + command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        shell.getOutputStream().close();
        int status = shell.waitFor();
        if (status != 0) {
            throw new InputException(
                    "The build of " + side + " failed with status " + status + ". Its output is in the log.");
        }
        List<Path> jars = jars(folder, matcher);
        // On a second build, Maven's shade plugin keeps the first one's jar under this name.
        jars.removeAll(jars.stream()
                .map(jar -> jar.resolveSibling("original-" + jar.getFileName()))
                .toList());
        if (jars.isEmpty()) {
            throw new InputException("The build of " + side + " made no benchmark jar. None of the files that match "
                    + glob + " holds both JMH and benchmarks.");
        }
        if (jars.size() > 1) {
            throw new InputException("The build of " + side + " made several benchmark jars. Name one with --jar: "
                    + jars.stream().map(folder::relativize).sorted().toList());
        }
        return jars.getFirst();
    }

    private PathMatcher matcher() {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceFirst("^\\./", ""));
        } catch (PatternSyntaxException e) {
            throw new InputException("--jar takes a path or a glob, not '" + glob + "': " + e.getDescription() + ".");
        }
    }

    private static List<Path> jars(Path folder, PathMatcher matcher) throws IOException {
        List<Path> jars = new ArrayList<>();
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            // Hidden folders hold git's objects and the caches of Maven and Gradle.
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return !inner.equals(folder)
                                && String.valueOf(inner.getFileName()).startsWith(".")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (matcher.matches(folder.relativize(file))
                        && holds(file, "META-INF/BenchmarkList", "org/openjdk/jmh/Main.class")) {
                    jars.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            // What cannot be read cannot be run either.
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return jars;
    }

    /** In itself, or on the class path of its manifest. */
    public static boolean holds(Path jar, String... entries) throws IOException {
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            return Stream.of(entries).allMatch(entry -> loader.findResource(entry) != null);
        }
    }
}
