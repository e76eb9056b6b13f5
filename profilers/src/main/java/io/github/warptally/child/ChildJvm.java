package io.github.warptally.child;

import io.github.warptally.metric.CounterException;
import io.github.warptally.relay.host.RecorderProcess;
import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.Lifeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A JVM that does one task, and does not outlive this one.
 *
 * @param environment the whole of it
 */
public record ChildJvm(
        String java,
        List<String> options,
        String classPath,
        Path workingFolder,
        Map<String, String> environment,
        Duration limit) {
    /** What a child computes. Its {@link CounterException} is thrown again in the parent. */
    public interface Task<T extends Serializable> extends Serializable {
        T answer();
    }

    public static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
    public static final String OWN_JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Duration PROBE_LIMIT = Duration.ofMinutes(2);
    private static final int LOG_BYTES = 1 << 16;
    private static final String ANSWER_SUFFIX = ".answer";

    /** One for a short look at the machine, with these variables added to this JVM's. */
    public static ChildJvm probe(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeAll(RecorderProcess.OPTION_VARIABLES);
        environment.putAll(variables);
        return new ChildJvm(
                OWN_JAVA,
                RecorderProcess.JVM_OPTIONS,
                System.getProperty("java.class.path"),
                Path.of("").toAbsolutePath(),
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
    public <T extends Serializable> T ask(Task<T> task, String subject, String advice) {
        Object answer = withTask(task, file -> {
            Ending ending = run(ChildJvm.class, file);
            // An answer holds even if a library then crashed or hung on the way out.
            try {
                return Channel.fromBytes(Files.readAllBytes(Path.of(file + ANSWER_SUFFIX)));
            } catch (NoSuchFileException none) {
                throw ending.failure(subject, advice);
            } catch (IOException e) {
                throw new CounterException(subject + " gave an answer that cannot be read (" + e + "). " + advice);
            }
        });
        if (answer instanceof CounterException refusal) {
            throw refusal;
        }
        return (T) answer;
    }

    /** Runs another main class on the task's file, and throws unless it ends well. */
    public void perform(Class<?> main, Serializable task, String subject, String advice) {
        Ending ending = withTask(task, file -> run(main, file));
        if (!ending.status.equals(OptionalInt.of(0))) {
            throw ending.failure(subject, advice);
        }
    }

    private static <T> T withTask(Serializable task, Function<Path, T> work) {
        Path folder = null;
        try {
            folder = Files.createTempDirectory("warptally");
            return work.apply(Files.write(folder.resolve("task"), Channel.toBytes(task)));
        } catch (IOException e) {
            throw new CounterException(
                    "Cannot write to the temporary folder: " + e + ". Name another with -Djava.io.tmpdir.");
        } finally {
            if (folder != null) {
                RecorderProcess.delete(folder.toFile());
            }
        }
    }

    /** The status is empty if it had to be killed. */
    private record Ending(OptionalInt status, Duration limit, String log) {
        CounterException failure(String subject, String advice) {
            return new CounterException(subject
                    + (status.isPresent()
                            ? " crashed with status " + status.getAsInt()
                            : " did not end in " + limit.toSeconds() + " s")
                    + ". " + advice + RecorderProcess.excerpt(log));
        }
    }

    private Ending run(Class<?> main, Path task) {
        Path log = task.resolveSibling("output.log");
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(options);
        // A crash or a kill must leave no file.
        command.addAll(List.of(
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:ErrorFile=" + task.resolveSibling("crash.log"),
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                "-XX:-HeapDumpOnOutOfMemoryError",
                "-cp",
                classPath,
                main.getName(),
                task.toString()));
        var builder = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            boolean ended = endsWithin(process, limit);
            if (!ended) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                endsWithin(process.destroyForcibly(), Duration.ofSeconds(10));
            }
            try (InputStream output = Files.newInputStream(log)) {
                return new Ending(
                        ended ? OptionalInt.of(process.exitValue()) : OptionalInt.empty(),
                        limit,
                        new String(output.readNBytes(LOG_BYTES), StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw new CounterException("Cannot start a JVM: " + e.getMessage());
        }
    }

    public static boolean endsWithin(Process process, Duration limit) {
        return !process.onExit()
                .completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join()
                .isAlive();
    }

    public static void killDescendants() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    public static void main(String[] args) throws IOException {
        Lifeline.watch(() -> {}, ChildJvm::killDescendants);
        Object answer;
        try {
            answer = ((Task<?>) Channel.fromBytes(Files.readAllBytes(Path.of(args[0])))).answer();
        } catch (CounterException e) {
            answer = e;
        } catch (RuntimeException | Error e) {
            System.err.println(e);
            System.exit(1);
            return;
        }
        Files.write(Path.of(args[0] + ANSWER_SUFFIX), Channel.toBytes(answer));
        // A benchmark's own threads may still run.
        System.exit(0);
    }
}
