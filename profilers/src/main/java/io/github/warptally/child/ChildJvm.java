package io.github.warptally.child;

import io.github.warptally.metric.CounterException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JVM on this one's class path that answers one task, and does not outlive this one. */
public record ChildJvm(String java, List<String> options, Map<String, String> environment, Duration limit) {
    /** What a child computes. Its {@link CounterException} is thrown again in the parent. */
    public interface Task<T extends Serializable> extends Serializable {
        T answer();
    }

    public static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    private static final Duration PROBE_LIMIT = Duration.ofMinutes(2);
    private static final int LOG_LINES = 8;

    /** One for a short look at the machine. */
    public static ChildJvm probe(Map<String, String> environment) {
        return new ChildJvm(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                environment,
                PROBE_LIMIT);
    }

    /**
     * Throws the reason why there is no answer.
     *
     * @param subject what a message calls the child
     * @param advice what to try if it crashed or hung
     */
    @SuppressWarnings("unchecked") // The child wrote what the task returned.
    public <T extends Serializable> T ask(Task<T> task, Exchange exchange, String subject, String advice) {
        exchange.write(Exchange.Slot.TASK, task);
        exchange.clear(Exchange.Slot.ANSWER);
        OptionalInt status = run(exchange);
        // An answer holds even if a library then crashed or hung on the way out.
        Object answer = exchange.read(Exchange.Slot.ANSWER, Object.class)
                .orElseThrow(() -> new CounterException(subject
                        + (status.isPresent()
                                ? " crashed with status " + status.getAsInt()
                                : " did not end in " + limit.toSeconds() + " s")
                        + ". " + advice + excerpt(exchange.log())));
        if (answer instanceof CounterException refusal) {
            throw new CounterException(refusal.getMessage());
        }
        return (T) answer;
    }

    /** Empty if it had to be killed. */
    private OptionalInt run(Exchange exchange) {
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(options);
        // A crash or a kill must leave no file.
        command.addAll(List.of(
                NATIVE_ACCESS,
                "-XX:+ErrorFileToStdout",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                "-XX:-HeapDumpOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                ChildJvm.class.getName(),
                exchange.folder().toString()));
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(exchange.log().toFile());
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            if (process.onExit()
                    .completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS)
                    .join()
                    .isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly()
                        .onExit()
                        .completeOnTimeout(process, 10, TimeUnit.SECONDS)
                        .join();
                return OptionalInt.empty();
            }
            return OptionalInt.of(process.exitValue());
        } catch (IOException e) {
            throw new CounterException("Cannot start a JVM: " + e.getMessage());
        }
    }

    private static String excerpt(Path log) {
        try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.length() > 1 && !line.startsWith("\t") && !line.startsWith("WARNING: "))
                    .limit(LOG_LINES)
                    .map(line -> "\n" + line)
                    .collect(Collectors.joining());
        } catch (IOException e) {
            return "\n" + e;
        }
    }

    public static void main(String[] args) {
        Thread watcher = Thread.ofPlatform().name("warptally-parent").daemon().start(ChildJvm::haltWithParent);
        // A thread that is blocked in a read holds up the JVM's exit for 300 ms.
        Runtime.getRuntime().addShutdownHook(new Thread(watcher::interrupt));
        var exchange = new Exchange(Path.of(args[0]));
        Task<?> task = exchange.read(Exchange.Slot.TASK, Task.class).orElseThrow();
        try {
            exchange.write(Exchange.Slot.ANSWER, task.answer());
        } catch (CounterException e) {
            exchange.write(Exchange.Slot.ANSWER, e);
        } catch (RuntimeException | Error e) {
            System.err.println(e);
            System.exit(1);
        }
        // A benchmark's own threads may still run.
        System.exit(0);
    }

    /** The parent writes nothing to our input, so it ends only when the parent does. */
    private static void haltWithParent() {
        try (var input = new FileInputStream(FileDescriptor.in)) {
            input.getChannel().read(ByteBuffer.allocate(1));
        } catch (ClosedByInterruptException e) {
            return;
        } catch (IOException e) {
            // A broken pipe means the same.
        }
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(1);
    }
}
