package io.github.warptally.child;

import io.github.warptally.metric.CounterException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** A private folder through which two JVMs pass what JMH's results cannot carry. It goes when its maker exits. */
public record Exchange(Path folder) {
    /** A message, which has a file of its own. */
    public enum Slot {
        TASK,
        ANSWER
    }

    public static Exchange create() {
        try {
            var exchange = new Exchange(Files.createTempDirectory("warptally"));
            // Files are deleted in the reverse of this order.
            exchange.folder.toFile().deleteOnExit();
            Stream.concat(Stream.of(Slot.values()).map(exchange::file), Stream.of(exchange.agentJar(), exchange.log()))
                    .forEach(file -> file.toFile().deleteOnExit());
            return exchange;
        } catch (IOException e) {
            throw new CounterException(
                    "Cannot write to the temporary folder: " + e + ". Name another with -Djava.io.tmpdir.");
        }
    }

    /** The option that starts this agent with this folder as its argument. */
    public String agentOption(Class<?> agent) {
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
        try {
            // The agent's classes are on the class path already, whatever jar the user's build put them in.
            new JarOutputStream(Files.newOutputStream(agentJar()), manifest).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "-javaagent:" + agentJar() + "=" + folder;
    }

    private Path agentJar() {
        return folder.resolve("agent.jar");
    }

    Path log() {
        return folder.resolve("output.log");
    }

    public void write(Slot slot, Serializable message) {
        try (var out = new ObjectOutputStream(Files.newOutputStream(file(slot)))) {
            out.writeObject(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty if the message is absent or was cut short. */
    public <T> Optional<T> read(Slot slot, Class<T> type) {
        try (var in = new ObjectInputStream(Files.newInputStream(file(slot)))) {
            return Optional.of(in.readObject()).filter(type::isInstance).map(type::cast);
        } catch (IOException | ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    public void clear(Slot slot) {
        try {
            Files.deleteIfExists(file(slot));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path file(Slot slot) {
        return folder.resolve(slot.name());
    }
}
