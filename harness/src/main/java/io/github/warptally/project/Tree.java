package io.github.warptally.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.warptally.result.FileChecksum;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * The files of one side: the user's working tree, or a commit that is checked out.
 *
 * @param buildFolder where the build starts
 * @param runFolder where a jar's benchmarks run, which is where the user started the command
 */
public record Tree(Path root, Path buildFolder, Path runFolder) {
    static final String JMH = "org.openjdk.jmh";
    private static final List<String> SOURCES = List.of("java", "kt", "scala", "groovy");
    private static final Pattern BENCHMARK = Pattern.compile("@(org\\.openjdk\\.jmh\\.annotations\\.)?Benchmark\\b");

    /** Untracked logs, and untracked files in these folders, differ after every run, and follow from the rest. */
    private static final String[] LIST_FILES = {
        "ls-files", "-z", "--cached", "--others", "-x.*/", "-xtarget/", "-xbuild/", "-xwarptally-*/", "-x*.log"
    };

    /** The same folders in another checkout. */
    Tree at(Path otherRoot) {
        return new Tree(
                otherRoot,
                otherRoot.resolve(root.relativize(buildFolder)),
                otherRoot.resolve(root.relativize(runFolder)));
    }

    /** As messages name a file or a folder. */
    String name(Path path) {
        return path.equals(buildFolder) ? "." : buildFolder.relativize(path).toString();
    }

    /** Whether a tracked file in the build's folder, or one of a submodule, names JMH. */
    public boolean mentionsJmh() throws IOException, InterruptedException {
        return new Git(root).finds(JMH, root.relativize(buildFolder));
    }

    List<Path> benchmarkSources(Path folder) throws IOException, InterruptedException {
        return readEach(
                Files.isDirectory(folder) ? files(folder) : List.of(),
                file -> hasBenchmark(file) ? Stream.of(file) : Stream.of());
    }

    private static boolean hasBenchmark(Path file) throws IOException {
        if (!FilenameUtils.isExtension(file.toString(), SOURCES) || !Files.isRegularFile(file)) {
            return false;
        }
        String text = Files.readString(file, ISO_8859_1);
        return text.contains(JMH) && BENCHMARK.matcher(text).find();
    }

    /** Changes with any file that a benchmark might read, but for those under the given paths. */
    public String digest(List<Path> ignored) throws IOException, InterruptedException {
        List<String> listing = readEach(
                files(root),
                file -> ignored.stream().noneMatch(file::startsWith) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                        ? Stream.of(root.relativize(file).toString(), target(file), content(file))
                        : Stream.of());
        return Sha256.of(String.join("\0", listing));
    }

    private static String target(Path file) throws IOException {
        return Files.isSymbolicLink(file) ? Files.readSymbolicLink(file) + " " : "";
    }

    private static String content(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.isReadable(file) ? FileChecksum.of(file) : "";
    }

    /** With the submodules' files, and with those that git ignores, since a kernel may be one. */
    private static List<Path> files(Path folder) throws IOException, InterruptedException {
        List<Path> files = new ArrayList<>();
        for (Path path : new Git(folder).files(LIST_FILES)) {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && Files.exists(path.resolve(".git"))) {
                files.addAll(files(path));
            } else {
                files.add(path);
            }
        }
        return files.stream().sorted().distinct().toList();
    }

    /** On all processors, and in the files' order. */
    private static <T> List<T> readEach(List<Path> files, IOFunction<Path, Stream<T>> reader) throws IOException {
        try {
            return files.parallelStream().flatMap(reader.asFunction()).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
