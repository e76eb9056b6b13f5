package io.github.warptally.run;

import static java.util.Objects.requireNonNullElse;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files outside a class path that its benchmarks may load, such as kernels and native libraries: those in the working
 * folder and beside the jars. This stands in for a build's tree where that is not known.
 */
final class Surroundings {
    /** Java's sources, jars that are not on the class path, logs and documents are not what a benchmark loads. */
    private static final Pattern IRRELEVANT = Pattern.compile("(?i)\\..*|.*\\.(java|jar|log|out|err|md|html)");

    private static final int MOST_ENTRIES = 10_000;

    /** Each file's size and time, by its path. */
    private final Map<Path, String> stamps = new HashMap<>();

    /** The outputs are files that the command itself writes. */
    Surroundings(List<Build> builds, List<Path> outputs) throws IOException {
        Set<Path> folders = builds.stream()
                .filter(build -> build.tree() == null)
                .flatMap(build -> Stream.concat(Stream.of(build.workingFolder()), Stream.of(home(build))))
                .map(folder -> folder.toAbsolutePath().normalize())
                .collect(Collectors.toSet());
        for (Path folder : folders) {
            list(folder).files.forEach(file -> stamps.put(file, stamp(file)));
        }
        for (Path output : Stream.concat(outputs.stream(), Stream.of(Path.of("/dev/stdout"), Path.of("/dev/stderr")))
                .toList()) {
            stamps.remove(output.toFile().getCanonicalFile().toPath());
        }
    }

    private static Path first(Build build) {
        return build.classPath().entries().getFirst().normalize();
    }

    private static Path home(Build build) {
        Path first = first(build);
        return requireNonNullElse(first.getParent(), first);
    }

    private static String stamp(Path file) {
        return file.toFile().length() + "-" + file.toFile().lastModified();
    }

    /** A link to a folder counts as a file. */
    private record Listing(List<Path> files, boolean complete) {
        Set<Path> namesIn(Path root) {
            return files.stream().map(root::relativize).collect(Collectors.toSet());
        }
    }

    /** The nearest first, up to a limit, since the folder can be a whole home. */
    private static Listing list(Path root) {
        List<Path> files = new ArrayList<>();
        Deque<File> folders = new ArrayDeque<>(List.of(root.toFile()));
        int seen = 0;
        while (!folders.isEmpty() && seen < MOST_ENTRIES) {
            for (File entry : requireNonNullElse(folders.remove().listFiles(), new File[0])) {
                if (seen++ >= MOST_ENTRIES
                        || IRRELEVANT.matcher(entry.getName()).matches()) {
                    continue;
                }
                if (entry.isFile() || Files.isSymbolicLink(entry.toPath())) {
                    files.add(entry.toPath());
                } else if (!AbFolders.isOne(entry.toPath())) {
                    folders.add(entry);
                }
            }
        }
        return new Listing(files, seen < MOST_ENTRIES);
    }

    /** A line for each file that has not changed since, which leaves out what the run itself wrote. It has no names. */
    List<String> record() {
        return stamps.entrySet().stream()
                .filter(file -> file.getValue().equals(stamp(file.getKey())))
                .map(file -> id(file.getKey()) + " " + file.getValue())
                .toList();
    }

    private static String id(Path file) {
        return Sha256.of(file.toString()).substring(0, 16);
    }

    /** A file that has changed since that record. */
    Optional<Path> changedSince(List<String> record) {
        Map<String, String> before = new HashMap<>();
        record.stream().map(line -> line.split(" ", 2)).forEach(line -> before.put(line[0], line[line.length - 1]));
        return stamps.entrySet().stream()
                .filter(file ->
                        !before.getOrDefault(id(file.getKey()), file.getValue()).equals(file.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }

    /** Whether two builds with equal digests could load different files. */
    static boolean differ(Build base, Build head) throws IOException {
        if (base.tree() != null) {
            return false;
        }
        if (!Files.isSameFile(
                base.workingFolder().toAbsolutePath(), head.workingFolder().toAbsolutePath())) {
            return true;
        }
        // For old/target and new/target, the trees are old and new.
        Path one = home(base);
        Path other = home(head);
        while (!one.equals(other)
                && one.getNameCount() > 1
                && other.getNameCount() > 1
                && one.getFileName().equals(other.getFileName())) {
            one = requireNonNullElse(one.getParent(), one);
            other = requireNonNullElse(other.getParent(), other);
        }
        if (one.equals(other)) {
            return false;
        }
        Listing ones = list(one);
        Listing others = list(other);
        if (!ones.complete && !others.complete) {
            return true;
        }
        // The complete listing has every name that both share.
        Set<Path> names = ones.complete ? ones.namesIn(one) : others.namesIn(other);
        // A benchmark may fall back to slower code without a file. But a jar that was copied out left all behind.
        boolean copiedOut = one.startsWith(other)
                || other.startsWith(one)
                || !Objects.equals(first(base).getFileName(), first(head).getFileName());
        if (!copiedOut && !ones.namesIn(one).equals(others.namesIn(other))) {
            return true;
        }
        for (Path name : names) {
            Path file = one.resolve(name);
            Path twin = other.resolve(name);
            if (Files.exists(file) && Files.exists(twin) && !isSame(file, twin)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSame(Path file, Path twin) throws IOException {
        return Stream.of(file, twin).allMatch(path -> Files.isRegularFile(path) && Files.isReadable(path))
                ? Files.mismatch(file, twin) < 0
                : Files.isSameFile(file, twin);
    }
}
