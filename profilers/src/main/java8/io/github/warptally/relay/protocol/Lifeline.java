package io.github.warptally.relay.protocol;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;

/** A child's standard input, which its parent holds open. It ends when the parent does, however that comes about. */
public final class Lifeline {
    private Lifeline() {}

    /** Runs {@code onByte} for each byte that the parent sends, and {@code onEnd} before this JVM halts. */
    public static void watch(Runnable onByte, Runnable onEnd) {
        Thread watcher = new Thread(() -> read(onByte, onEnd), "warptally-parent");
        watcher.setDaemon(true);
        watcher.start();
        // A thread that is blocked in a read holds up the JVM's exit for 300 ms.
        Runtime.getRuntime().addShutdownHook(new Thread(watcher::interrupt));
    }

    private static void read(Runnable onByte, Runnable onEnd) {
        try (FileInputStream input = new FileInputStream(FileDescriptor.in)) {
            while (input.getChannel().read(ByteBuffer.allocate(1)) > 0) {
                onByte.run();
            }
        } catch (ClosedByInterruptException e) {
            return;
        } catch (IOException | RuntimeException e) {
            System.err.println(e);
        }
        try {
            onEnd.run();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
