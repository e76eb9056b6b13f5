package io.github.warptally.host;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** The command holds a host's input open, so its end is the command's, however that came. JMH alone would not notice. */
final class ParentWatch {
    private ParentWatch() {}

    /** Hands on each line of the input. At its end, this JVM exits and takes its forks along. */
    static void start(Consumer<String> lines) {
        Thread reader = new Thread(() -> read(lines), "warptally-parent");
        reader.setDaemon(true);
        reader.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // A thread that is blocked in a read holds up the JVM's exit for 300 ms.
            reader.interrupt();
            Descendants.kill(requireNonNull(System.getenv(Descendants.MARK)));
        }));
    }

    private static void read(Consumer<String> lines) {
        // Only a channel's read can be interrupted.
        try (BufferedReader input = new BufferedReader(new InputStreamReader(
                Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()),
                StandardCharsets.UTF_8))) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                lines.accept(line);
            }
        } catch (ClosedByInterruptException e) {
            return;
        } catch (IOException e) {
            // A broken pipe means the same.
        }
        System.exit(0);
    }
}
