package io.github.warptally.launch;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.FileChecksum;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The jars and folders of one build.
 *
 * @param entries as Java is given them, and absolute
 * @param reached those that exist, each followed by what its manifest's {@code Class-Path} brings
 */
public record ClassPath(List<Path> entries, List<Path> reached) {
    /** Where build tools write the time, the machine or the user. */
    private static final Pattern STAMPED =
            Pattern.compile("META-INF/MANIFEST\\.MF|(.*/)?(pom|git|build-info)\\.properties");

    /** A jar, or entries as {@code java -cp} takes them. */
    public static ClassPath parse(String target) {
        return of(
                Files.exists(Path.of(target))
                        ? List.of(Path.of(target))
                        : Stream.of(target.split(File.pathSeparator))
                                .filter(entry -> !entry.isEmpty())
                                .map(Path::of)
                                .toList(),
                Path.of(""));
    }

    /** Relative entries are in the folder. Throws unless JMH and a list of benchmarks are on it. */
    public static ClassPath of(List<Path> given, Path folder) {
        List<Path> entries = new ArrayList<>();
        Set<Path> reached = new LinkedHashSet<>();
        for (Path named : given) {
            try {
                for (Path entry : expand(folder.resolve(named))) {
                    // Build tools list a folder of classes or resources even where they made none.
                    if (!Files.exists(entry) && (given.size() == 1 || isJar(entry))) {
                        throw new InputException(entry + ": There is no such file.");
                    }
                    entries.add(fitting(entry));
                    follow(entries.getLast(), reached);
                }
            } catch (IOException e) {
                throw new InputException(named + ": It cannot be read as a jar: " + e.getMessage());
            }
        }
        var path = new ClassPath(entries, List.copyOf(reached));
        String name = join(given);
        if (!path.holds("META-INF/BenchmarkList")) {
            throw new InputException(name + ": It holds no JMH benchmarks. Name the jar that you would run with"
                    + " java -jar, or a class path with the classes that JMH generated.");
        }
        if (!path.holds("org/openjdk/jmh/runner/Runner.class")) {
            throw new InputException(name + ": JMH itself is not on it. Name a class path with jmh-core and the"
                    + " benchmarks' other libraries, as in classes" + File.pathSeparator + "'lib/*'.");
        }
        return path;
    }

    /** The entry's absolute path. Throws if a class path cannot hold it. */
    static Path fitting(Path entry) {
        Path absolute = entry.toAbsolutePath();
        if (absolute.toString().contains(File.pathSeparator)) {
            throw new InputException(
                    "Java's class path cannot hold '" + File.pathSeparator + "', which is in " + absolute + ".");
        }
        return absolute;
    }

    static String join(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static boolean isJar(Path file) {
        return file.toString().matches("(?is).*\\.jar");
    }

    private static List<Path> expand(Path entry) throws IOException {
        if (!entry.endsWith("*")) {
            return List.of(entry);
        }
        if (!Files.isDirectory(entry.resolveSibling("."))) {
            throw new InputException(entry + ": There is no such folder.");
        }
        try (Stream<Path> files = Files.list(entry.resolveSibling(""))) {
            return files.filter(ClassPath::isJar).sorted().toList();
        }
    }

    private static void follow(Path entry, Set<Path> reached) throws IOException {
        if (!Files.exists(entry) || !reached.add(entry.toRealPath()) || Files.isDirectory(entry)) {
            return;
        }
        String others;
        try (var jar = new JarFile(entry.toFile(), false)) {
            others = attribute(jar, Attributes.Name.CLASS_PATH);
        }
        for (String url : others.isBlank() ? new String[0] : others.strip().split("\\s+", 0)) {
            String path = url.replaceFirst("^file:(//)?", "").replace("+", "%2B");
            follow(entry.toRealPath().resolveSibling(URLDecoder.decode(path, StandardCharsets.UTF_8)), reached);
        }
    }

    private static String attribute(JarFile jar, Attributes.Name name) throws IOException {
        return Optional.ofNullable(jar.getManifest())
                .map(manifest -> manifest.getMainAttributes().getValue(name))
                .orElse("");
    }

    private boolean holds(String resource) {
        return reached.stream().anyMatch(entry -> {
            if (Files.isDirectory(entry)) {
                return Files.exists(entry.resolve(resource));
            }
            try (var jar = new JarFile(entry.toFile(), false)) {
                return jar.getEntry(resource) != null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The same for two builds of the same sources, which differ in their place, their times and the order in a jar. */
    public String digest() throws IOException {
        List<String> digests = new ArrayList<>();
        for (Path entry : reached) {
            digests.add(Sha256.of(Files.isDirectory(entry) ? folderListing(entry) : jarListing(entry)));
        }
        return Sha256.of(String.join(" ", digests));
    }

    private static String jarListing(Path file) throws IOException {
        try (var jar = new JarFile(file.toFile(), false)) {
            return jar.stream()
                    .filter(entry -> !entry.isDirectory()
                            && !STAMPED.matcher(entry.getName()).matches())
                    .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
                    .sorted()
                    .collect(Collectors.joining("\n", attribute(jar, Attributes.Name.MULTI_RELEASE), ""));
        }
    }

    private static String folderListing(Path folder) throws IOException {
        var listing = new StringBuilder();
        for (Path file : filesIn(folder)) {
            String name = folder.relativize(file).toString();
            if (!STAMPED.matcher(name).matches()) {
                listing.append(name + " " + FileChecksum.of(file) + "\n");
            }
        }
        return listing.toString();
    }

    /** Changes when a build replaces a jar or a class, and is quick to take. */
    public String stamp() throws IOException {
        var stamp = new StringBuilder();
        for (Path entry : reached) {
            for (Path file : Files.isDirectory(entry) ? filesIn(entry) : List.of(entry)) {
                if (file.equals(entry) || file.toString().endsWith(".class")) {
                    stamp.append(file.toFile().lastModified()).append(' ');
                }
            }
        }
        return stamp.toString();
    }

    /** With "." on a class path, ab's own folder lies in it. */
    private static List<Path> filesIn(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return AbFolders.isOne(inner) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return files.stream().sorted().toList();
    }

    @Override
    public String toString() {
        return entries.getFirst() + (entries.size() > 1 ? File.pathSeparator + "..." : "");
    }
}
