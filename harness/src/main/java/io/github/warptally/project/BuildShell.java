package io.github.warptally.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs builds, one at a time. None outlives this process, however that ends. */
final class BuildShell {
    /**
     * Runs as a process group of its own. We hold its input open and write nothing, so the input's end is ours, and the
     * watcher then kills the group. Standard output is for the report.
     */
    private static final String WATCHED = """
            exec 3<&0 </dev/null >&2
            { read -r _ <&3; kill -KILL 0; } &
            watcher=$!
            sh -ec "$1" 3<&-
            status=$?
            kill "$watcher"
            exit "$status"
            """;

    private final Map<String, String> environment;
    private @Nullable Process running;
    private boolean stopping;

    BuildShell(Map<String, String> environment) {
        this.environment = environment;
    }

    /** As one word of a command. */
    static String quote(Object word) {
        String text = word.toString();
        return text.matches("[\\w.,/:=+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** Returns the exit status. */
    int run(String command, Path folder, ProcessBuilder.Redirect output) throws IOException, InterruptedException {
        var builder = new ProcessBuilder("setsid", "sh", "-c", WATCHED, "build", command);
        builder.environment().putAll(environment);
        Process shell = start(builder.directory(folder.toFile()).redirectError(output));
        try {
            return shell.waitFor();
        } finally {
            shell.getOutputStream().close();
            awaitExitIfStopping();
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException, InterruptedException {
        awaitExitIfStopping();
        running = builder.start();
        return running;
    }

    /** A build that a signal ended has not failed, and must not be reported so. */
    synchronized void awaitExitIfStopping() throws InterruptedException {
        while (stopping) {
            wait();
        }
    }

    /** For the JVM's shutdown. */
    synchronized void stop() throws IOException, InterruptedException {
        stopping = true;
        if (running != null) {
            running.getOutputStream().close();
            running.waitFor();
        }
    }
}
