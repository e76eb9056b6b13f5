package io.github.warptally.recorder;

import io.github.warptally.ffi.NamedPipe;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Reason;
import io.github.warptally.relay.protocol.Channel;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The recorder's end of one client's channel. No call here waits for the client. */
final class PipePair implements AutoCloseable {
    interface Service {
        /** Answers one message. */
        void serve(Channel channel) throws IOException;
    }

    private final String address;
    private final RandomAccessFile replies;

    /** While it is open, the pipe has a writer, so reading waits for a client that is yet to come. */
    private final RandomAccessFile placeholder;

    private final Channel channel;

    PipePair(String address) throws IOException {
        this.address = address;
        replies = new RandomAccessFile(NamedPipe.make(address + Channel.REPLIES), "rw");
        File draft = NamedPipe.make(address + ".part");
        placeholder = new RandomAccessFile(draft, "rw");
        channel = new Channel(new FileInputStream(draft), new FileOutputStream(replies.getFD()));
        // The parent takes this name for a sign that both are open.
        Files.move(draft.toPath(), Path.of(address + Channel.REQUESTS));
    }

    String address() {
        return address;
    }

    /** Serves on a new thread until the client has gone. The result is why it ended, if not for that. */
    CompletableFuture<Optional<Reason>> serve(Service service) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (this;
                            channel) {
                        while (true) {
                            service.serve(channel);
                            placeholder.close();
                        }
                    } catch (EOFException gone) {
                        return Optional.empty();
                    } catch (IOException | RuntimeException | Error e) {
                        return Optional.of(CounterException.reasonOf(e));
                    }
                },
                task -> Thread.ofPlatform().name("warptally-channel").daemon().start(task));
    }

    /** Stops waiting for a client that never came. */
    @Override
    public void close() {
        try {
            placeholder.close();
            Files.deleteIfExists(Path.of(address + Channel.REQUESTS));
            Files.deleteIfExists(Path.of(address + Channel.REPLIES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
