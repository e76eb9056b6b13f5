package io.github.warptally.run;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The folder of one experiment, which one run holds at a time, and whose forks are never mixed with another's. */
final class Workspace implements AutoCloseable {
    /**
     * Digests that tell experiments apart.
     *
     * @param command of the class paths' names and JMH's options
     * @param content of all that the forks run
     */
    record Identity(String command, String content) {}

    private static final Path DEFAULT_PARENT = Path.of("warptally-ab");
    private static final int SHORT_DIGEST = 12;
    private static final int MARKER_BYTES = 256;
    private static final String LOGS = "logs";
    private static final String FILES = "files.stamps";

    private final Path folder;
    private final FileChannel marker;
    private @Nullable Surroundings surroundings;

    private Workspace(Path folder, FileChannel marker) {
        this.folder = folder;
        this.marker = marker;
    }

    /** Without a folder, each digest gets its own. Each shard gets one inside it, so that all can be given the same. */
    static Workspace open(@Nullable Path asked, @Nullable Shard shard, String digest) throws IOException {
        Path out = asked != null ? asked : DEFAULT_PARENT.resolve(digest.substring(0, SHORT_DIGEST));
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. --out names a folder.");
        }
        Path folder = Files.createDirectories(shard == null ? out : out.resolve(shard.folderName()));
        var workspace = new Workspace(
                shard == null ? out : out.resolve(shard.folderName()),
                FileChannel.open(
                        folder.resolve(AbFolders.MARKER),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE));
        try {
            workspace.lock();
            workspace.deleteScratch();
            Files.createDirectories(workspace.scratch());
            return workspace;
        } catch (IOException | RuntimeException e) {
            workspace.marker.close();
            throw e;
        }
    }

    private void lock() throws IOException {
        try {
            if (marker.tryLock() != null) {
                return;
            }
        } catch (OverlappingFileLockException e) {
            // The other run is in this JVM.
        }
        throw new InputException("Another warptally ab is running in " + folder + ".");
    }

    /**
     * Makes sure that the forks in the folder, if any, are this experiment's. Those of another command are refused, and
     * those that this command ran on other content are set aside. With {@code replace}, both are deleted.
     */
    void claim(Identity identity, Surroundings files, boolean replace, Consumer<String> messages) throws IOException {
        // Closing any other handle on the file would drop the lock.
        ByteBuffer bytes = ByteBuffer.allocate(MARKER_BYTES);
        marker.read(bytes, 0);
        String before = StandardCharsets.US_ASCII.decode(bytes.flip()).toString();
        List<String> digests = before.lines().toList();
        Optional<String> change = !digests.contains(identity.content)
                ? Optional.of("A class path, the Java, an option or warptally")
                : files.changedSince(Files.exists(stamps()) ? Files.readAllLines(stamps()) : List.of())
                        .map(Path::toString);
        if (change.isPresent() && new ForkStore(folder).holdsForks()) {
            // Format 1 has no digest of the command, and a folder without any is not ab's.
            if (digests.isEmpty() || (!replace && digests.size() > 1 && !digests.contains(identity.command))) {
                throw new InputException(folder + " holds forks of other jars or other JMH options."
                        + " Name another --out, or delete it.");
            }
            Path aside = setAside(replace ? scratch() : folder, before);
            if (!replace) {
                messages.accept(change.get() + " has changed since the forks in " + folder
                        + " ran, so new ones run. The old ones are now in " + aside + ".");
            }
        }
        if (change.isPresent()) {
            Files.deleteIfExists(folder.resolve(Ledger.NAME));
        }
        marker.truncate(0)
                .write(StandardCharsets.US_ASCII.encode(identity.content + "\n" + identity.command + "\n"), 0);
        surroundings = files;
        recordSurroundings();
    }

    /** To a folder that {@code compare} still opens. */
    private Path setAside(Path parent, String digests) throws IOException {
        int number = 1;
        while (Files.exists(parent.resolve("earlier-" + number))) {
            number++;
        }
        Path aside = Files.createDirectory(parent.resolve("earlier-" + number));
        Files.writeString(aside.resolve(AbFolders.MARKER), digests);
        List<String> names = new ArrayList<>(List.of(Ledger.NAME, LOGS, Hosts.PROFILES));
        names.addAll(ForkStore.FOLDERS);
        for (String name : names) {
            if (Files.exists(folder.resolve(name))) {
                Files.move(folder.resolve(name), aside.resolve(name));
            }
        }
        return aside;
    }

    private Path stamps() {
        return folder.resolve(FILES);
    }

    /** Again at the end of a run, so that the files which it wrote itself do not count as changed. */
    synchronized void recordSurroundings() throws IOException {
        if (surroundings != null) {
            Files.write(stamps(), surroundings.record());
        }
    }

    Path folder() {
        return folder;
    }

    /** For what does not outlast the run. */
    Path scratch() {
        return folder.resolve(".warptally-scratch").toAbsolutePath();
    }

    Path log(String name) throws IOException {
        return Files.createDirectories(folder.resolve(LOGS)).resolve(name + ".log");
    }

    private void deleteScratch() throws IOException {
        if (Files.exists(scratch())) {
            PathUtils.deleteDirectory(scratch());
        }
    }

    @Override
    public void close() throws IOException {
        try (marker) {
            recordSurroundings();
            deleteScratch();
        }
    }
}
