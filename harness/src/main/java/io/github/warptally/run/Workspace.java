package io.github.warptally.run;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.result.SideFileReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The folder of one experiment. A fork's result is there whole or not at all, which is all that resuming needs. */
final class Workspace implements AutoCloseable {
    private static final Path DEFAULT_PARENT = Path.of("warptally-ab");
    private static final int SHORT_FINGERPRINT = 12;

    private final Path folder;
    private final FileChannel marker;

    private Workspace(Path folder, FileChannel marker) {
        this.folder = folder;
        this.marker = marker;
    }

    /** Without a folder, each experiment gets its own. Each shard gets one inside it, so that all can be given the same. */
    static Workspace open(@Nullable Path asked, @Nullable Shard shard, Experiment experiment) throws IOException {
        String fingerprint = experiment.fingerprint();
        Path out = asked != null ? asked : DEFAULT_PARENT.resolve(fingerprint.substring(0, SHORT_FINGERPRINT));
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. --out names a folder.");
        }
        Path folder = shard == null ? out : out.resolve(shard.folderName());
        Files.createDirectories(folder);
        var workspace = new Workspace(
                folder,
                FileChannel.open(
                        folder.resolve(AbFolders.MARKER),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE));
        try {
            workspace.claim(fingerprint);
            return workspace;
        } catch (IOException | RuntimeException e) {
            workspace.marker.close();
            throw e;
        }
    }

    private void claim(String fingerprint) throws IOException {
        if (marker.tryLock() == null) {
            throw new InputException("Another warptally ab is running in " + folder + ".");
        }
        ByteBuffer ours = StandardCharsets.US_ASCII.encode(fingerprint + "\n");
        // Closing any other handle on the file would drop the lock.
        ByteBuffer theirs = ByteBuffer.allocate(ours.remaining());
        marker.read(theirs, 0);
        if (!theirs.flip().equals(ours)) {
            if (holdsForks(folder)) {
                throw new InputException(
                        folder
                                + " holds forks of other jars, another Java or other JMH options. Name another --out, or delete it.");
            }
            Files.deleteIfExists(folder.resolve(Ledger.NAME));
            marker.truncate(0).write(ours, 0);
        }
        deleteScratch();
        Files.createDirectories(scratch());
    }

    static boolean holdsForks(Path folder) throws IOException {
        for (String side : Ab.SIDES) {
            if (Files.exists(folder.resolve(side)) && !PathUtils.isEmpty(folder.resolve(side))) {
                return true;
            }
        }
        return false;
    }

    Path folder() {
        return folder;
    }

    /** For what does not outlast the run. */
    Path scratch() {
        return folder.resolve(".warptally-scratch").toAbsolutePath();
    }

    Path log(String name) throws IOException {
        return Files.createDirectories(folder.resolve("logs")).resolve(name + ".log");
    }

    /** The side file goes first, so that a result is never without it. */
    void keep(Path draft, Job job, int fork) throws IOException {
        Path result = job.result(folder, fork);
        Files.createDirectories(folder.resolve(job.side()));
        Path side = Path.of(draft + SideFileReader.SUFFIX);
        if (Files.exists(side)) {
            Files.move(side, Path.of(result + SideFileReader.SUFFIX), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(draft, result, StandardCopyOption.ATOMIC_MOVE);
    }

    private void deleteScratch() throws IOException {
        if (Files.exists(scratch())) {
            PathUtils.deleteDirectory(scratch());
        }
    }

    @Override
    public void close() throws IOException {
        try (marker) {
            deleteScratch();
        }
    }
}
