package io.github.warptally.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A file that one process holds at a time, until it closes it or dies. */
public final class LockFile implements AutoCloseable {
    /** The other run's files must then be left alone. */
    public static final class Taken extends IOException {
        Taken(Path guarded) {
            super("Another warptally gate or bisect is running in " + guarded + ". Wait for it, or stop it.");
        }
    }

    // Closing any other handle on the file would drop the lock, so all reading and writing goes through this one.
    private final FileChannel channel;

    private LockFile(FileChannel channel) {
        this.channel = channel;
    }

    /** The second path is what the refusal names. */
    public static LockFile take(Path file, Path guarded) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new Taken(guarded);
        }
        return new LockFile(channel);
    }

    String read() throws IOException {
        return new String(Channels.newInputStream(channel.position(0)).readAllBytes(), UTF_8);
    }

    void write(String text) throws IOException {
        channel.truncate(0).write(UTF_8.encode(text), 0);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
