package io.github.warptally.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * The files of one side: the user's working tree, or a commit that is checked out.
 *
 * @param buildFolder where the build starts
 * @param runFolder where a jar's benchmarks run, which is where the user started the command
 */
public record Tree(Path root, Path buildFolder, Path runFolder) {
    private static final String JMH = "org.openjdk.jmh";
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");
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
        List<Path> sources = new ArrayList<>();
        for (Path file : Files.isDirectory(folder) ? files(folder) : List.<Path>of()) {
            if (SOURCE.matcher(file.toString()).matches() && Files.isRegularFile(file)) {
                String text = Files.readString(file, ISO_8859_1);
                if (text.contains(JMH) && BENCHMARK.matcher(text).find()) {
                    sources.add(file);
                }
            }
        }
        return sources;
    }

    /** Changes with any file that a benchmark might read, but for those under the given paths. */
    public String digest(List<Path> ignored) throws IOException, InterruptedException {
        var listing = new StringJoiner("\0");
        for (Path file : files(root)) {
            if (ignored.stream().noneMatch(file::startsWith) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                listing.add(root.relativize(file).toString());
                listing.add(Files.isSymbolicLink(file) ? Files.readSymbolicLink(file) + " " : "");
                listing.add(Files.isRegularFile(file) && Files.isReadable(file) ? content(file) : "");
            }
        }
        return Sha256.of(listing.toString());
    }

    private static String content(Path file) throws IOException {
        try (var in = new DigestInputStream(Files.newInputStream(file), Sha256.start())) {
            in.transferTo(OutputStream.nullOutputStream());
            return Sha256.finish(in.getMessageDigest(), "");
        }
    }

    /** With the submodules' files, and with those that git ignores, since a kernel may be one. */
    private static List<Path> files(Path folder) throws IOException, InterruptedException {
        List<Path> files = new ArrayList<>();
        for (Path path : new Git(folder).files(LIST_FILES)) {
            if (!Files.isSymbolicLink(path) && Files.exists(path.resolve(".git"))) {
                files.addAll(files(path));
            } else {
                files.add(path);
            }
        }
        return files.stream().distinct().sorted().toList();
    }
}
