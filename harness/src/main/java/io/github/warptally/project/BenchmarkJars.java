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
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/** Finds the jars that hold both JMH and benchmarks, in themselves or on their manifests' class paths. */
final class BenchmarkJars {
    static final String ANY = "**.jar";
    static final String BENCHMARK_LIST = "META-INF/BenchmarkList";

    private BenchmarkJars() {}

    static PathMatcher matcher(String glob) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob.replaceFirst("^\\./", ""));
        } catch (PatternSyntaxException e) {
            throw new InputException("--jar takes a path or a glob, not '" + glob + "': " + e.getDescription() + ".");
        }
    }

    /** The glob is for paths from the build's folder. Throws if there are several. */
    static Optional<Path> only(BuildJob job, Path folder, String glob) throws IOException {
        PathMatcher matcher = matcher(glob);
        List<Path> jars = under(folder, file -> matcher.matches(job.folder().relativize(file)));
        if (jars.size() > 1) {
            throw job.failure("made several benchmark jars. Name one with --jar: " + job.names(jars));
        }
        return jars.stream().findFirst();
    }

    private static List<Path> under(Path folder, PathMatcher matcher) throws IOException {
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
                if (matcher.matches(file) && isOne(file)) {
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
        // On a second build, Maven's shade plugin keeps the first one's jar under this name.
        jars.removeAll(jars.stream()
                .map(jar -> jar.resolveSibling("original-" + jar.getFileName()))
                .toList());
        return jars;
    }

    private static boolean isOne(Path jar) throws IOException {
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            return loader.findResource(BENCHMARK_LIST) != null
                    && loader.findResource("org/openjdk/jmh/Main.class") != null;
        }
    }
}
