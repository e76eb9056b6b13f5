package io.github.warptally.launch;

import io.github.warptally.host.ForkServer;
import io.github.warptally.host.Protocol;
import io.github.warptally.host.Protocol.Reply;
import io.github.warptally.host.Protocol.Request;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The JVM that hosts one build's JMH, one request at a time. If it dies, the next request starts another. */
public final class JmhHost implements AutoCloseable {
    /** Ctrl-C reaches the host too, which is no crash. The command's own signal has arrived after this long. */
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(100);

    private final Launcher launcher;
    private final ClassPath classPath;
    private final Path workingFolder;
    private final String identity;
    private final String token = UUID.randomUUID().toString();
    private final ExitHook onSignal = ExitHook.of(this::stopForGood);
    private @Nullable Process process;
    private @Nullable Thread reader;
    private volatile Transcript current = new Transcript();
    private boolean stopping;

    /** No two hosts that run at once have the same identity. */
    public JmhHost(Launcher launcher, ClassPath classPath, Path workingFolder, String identity) {
        this.launcher = launcher;
        this.classPath = classPath;
        this.workingFolder = workingFolder;
        this.identity = identity;
    }

    /** Begins to write the benchmarks that the options select to the file. */
    public Transcript list(Path file, JmhOptions options, boolean checksVersion)
            throws IOException, InterruptedException {
        return send(
                List.of(
                        Request.LIST.name(),
                        file.toString(),
                        Integer.toString(checksVersion ? BenchmarkJava.OWN_CLASS_VERSION : 0)),
                options);
    }

    /** Begins one fork of a benchmark as it was listed, whose JSON goes to the file. */
    public Transcript fork(Path file, String benchmark, JmhOptions options, List<String> jvmOptions)
            throws IOException, InterruptedException {
        return send(List.of(Request.FORK.name(), file.toString(), benchmark, Protocol.line(jvmOptions)), options);
    }

    private synchronized Transcript send(List<String> request, JmhOptions options)
            throws IOException, InterruptedException {
        awaitExitIfStopping();
        var transcript = new Transcript();
        current = transcript;
        Process host = process != null && process.isAlive() ? process : start(transcript);
        List<String> words = new ArrayList<>(request);
        words.addAll(options.withJvm(launcher.java().executable()).words());
        try {
            host.getOutputStream().write((Protocol.line(words) + "\n").getBytes(StandardCharsets.US_ASCII));
            host.getOutputStream().flush();
        } catch (IOException e) {
            // It has died, and its output says why.
        }
        return transcript;
    }

    private Process start(Transcript first) throws IOException {
        // The reader of a host that died must not answer for this one.
        current = new Transcript();
        stop();
        current = first;
        Process host = launcher.host(classPath, workingFolder, identity, ForkServer.class, List.of(token))
                .redirectErrorStream(true)
                .start();
        process = host;
        reader = Thread.ofPlatform().daemon().start(() -> read(host));
        return host;
    }

    private void read(Process host) {
        try {
            BoundedLog.readLines(host.getInputStream(), line -> {
                if (line.startsWith(token)) {
                    current.replied(line.strip().split(" ", -1), host);
                } else {
                    current.printed(line);
                }
            });
        } catch (IOException e) {
            // The pipe is closed when the host is ended.
        } finally {
            current.reply.complete(Reply.CRASHED);
        }
    }

    /** Waits for the last request. False if the time ran out, and then its fork has been ended. */
    public boolean await(long limitNanos) throws InterruptedException {
        try {
            if (current.reply.get(limitNanos, TimeUnit.NANOSECONDS) != Reply.DONE) {
                Thread.sleep(SIGNAL_DELAY);
                awaitExitIfStopping();
            }
            return true;
        } catch (TimeoutException e) {
            stop();
            return false;
        } catch (InterruptedException e) {
            stop();
            throw e;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private synchronized void awaitExitIfStopping() throws InterruptedException {
        while (stopping) {
            wait();
        }
    }

    private synchronized void stopForGood() {
        stopping = true;
        stop();
    }

    private synchronized void stop() {
        if (process != null && reader != null) {
            Launcher.end(process, identity);
            process = null;
            try {
                reader.join(Duration.ofSeconds(1));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        stop();
        onSignal.close();
    }
}
