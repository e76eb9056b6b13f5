package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.relay.host.RecorderProcess;
import io.github.warptally.relay.protocol.Channel;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counters in a process of their own: as root, or beside another copy of their library. That process only answers calls
 * on its standard input. It writes no file, starts nothing, and ends when that pipe closes.
 */
public final class CountingProcess implements AutoCloseable {
    /** sudo empties the environment. These say where the libraries are and which GPUs there are. */
    private static final Pattern PASSED_ON =
            Pattern.compile("(CUDA|NVIDIA|PAPI|LIBPFM|CONDA|WSL)_\\w+|LD_LIBRARY_PATH|VIRTUAL_ENV|PATH|HOME|container");

    private static final int LOG_BYTES = 1 << 14;

    private final Process process;
    private final Channel channel;
    private final CompletableFuture<String> log;
    private final boolean launched;

    CountingProcess(List<String> launcher, ExternalCounters.Setup setup) {
        launched = !launcher.isEmpty();
        List<String> command = new ArrayList<>(launcher);
        command.add("env");
        System.getenv().forEach((name, value) -> {
            if (PASSED_ON.matcher(name).matches()) {
                command.add(name + "=" + value);
            }
        });
        command.addAll(List.of("CUDA_CACHE_DISABLE=1", ChildJvm.OWN_JAVA));
        command.addAll(RecorderProcess.JVM_OPTIONS);
        command.addAll(List.of(
                "-XX:+DisableAttachMechanism",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                CountingProcess.class.getName()));
        try {
            process = new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new CounterException(e.getMessage() + ". " + advice());
        }
        channel = new Channel(process.getInputStream(), process.getOutputStream());
        log = CompletableFuture.supplyAsync(
                this::readLog, task -> Thread.ofPlatform().daemon().start(task));
        try {
            exchange(setup);
        } catch (CounterException e) {
            close();
            throw e;
        }
    }

    private String readLog() {
        try (InputStream errors = process.getErrorStream()) {
            byte[] start = errors.readNBytes(LOG_BYTES);
            errors.transferTo(java.io.OutputStream.nullOutputStream());
            return new String(start, StandardCharsets.UTF_8);
        } catch (IOException e) {
            return e.toString();
        }
    }

    @SuppressWarnings("unchecked") // The other process sent what the call returned.
    <T extends Serializable> T call(CounterCall<T> call) {
        return (T) exchange(call);
    }

    private Object exchange(Serializable request) {
        Object answer;
        try {
            channel.send(request);
            answer = channel.receive();
        } catch (IOException e) {
            close();
            throw new CounterException("The process that reads the counters ended. " + advice()
                    + RecorderProcess.excerpt(
                            log.completeOnTimeout("", 1, TimeUnit.SECONDS).join()));
        }
        if (answer instanceof CounterException refusal) {
            throw refusal;
        }
        return answer;
    }

    private String advice() {
        return launched
                ? "sudo=true needs sudo to run commands without asking for a password: 'sudo -n true' must succeed."
                : "Check the machine with 'warptally doctor'.";
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Closing the pipe is the only way to end a process of root's. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException ended) {
            // That is what was wanted.
        }
        ChildJvm.endsWithin(process, CounterHandle.USUAL_LIMIT);
    }

    public static void main(String[] args) {
        var channel = new Channel(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
        var server = new Server(channel);
        // Another thread makes the calls, so that this one sees the pipe close even while one of them hangs.
        try (var calls = Executors.newSingleThreadExecutor()) {
            try {
                while (true) {
                    Object request = channel.receive();
                    calls.execute(() -> server.answer(request));
                }
            } catch (IOException closed) {
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private static final class Server {
        private final Channel channel;
        private @Nullable ExternalCounters counters;

        Server(Channel channel) {
            this.channel = channel;
        }

        void answer(Object request) {
            Object answer = true;
            try {
                if (request instanceof ExternalCounters.Setup setup) {
                    counters = setup.open();
                } else {
                    answer = ((CounterCall<?>) request).on(requireNonNull(counters));
                }
            } catch (RuntimeException | Error e) {
                answer = new CounterException(CounterException.reasonOf(e));
            }
            try {
                channel.send(answer);
            } catch (IOException closed) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
