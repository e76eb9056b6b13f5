package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts a jar's JMH through {@link ForkLauncher}, one process at a time, and leaves none behind. */
final class JmhProcesses implements AutoCloseable {
    private static final int NO_STATUS = -1;
    private static final long GRACE_SECONDS = 5;
    private static final Pattern CAUSE = Pattern.compile("[\\w.$]+(Exception|Error)\\b.*|<forked VM failed.*");

    private final Workspace workspace;
    private final List<String> jmhOptions;
    private final boolean besideOthers;
    private final Map<String, Build> listed = new HashMap<>();
    private final Thread onSignal;
    private @Nullable Process running;
    private boolean stopping;

    /** With {@code besideOthers}, JMH does not insist on having the machine to itself. */
    JmhProcesses(Workspace workspace, List<String> jmhOptions, boolean besideOthers, Runnable farewell)
            throws IOException {
        this.workspace = workspace;
        this.jmhOptions = jmhOptions;
        this.besideOthers = besideOthers;
        String name = ForkLauncher.class.getName().replace('.', '/') + ".class";
        Path copy = workspace.scratch().resolve(name);
        Files.createDirectories(requireNonNull(copy.getParent()));
        try (InputStream launcher = requireNonNull(ForkLauncher.class.getResourceAsStream("/" + name))) {
            Files.copy(launcher, copy);
        }
        onSignal = new Thread(() -> {
            stop();
            farewell.run();
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    List<Job> list(Build build) throws IOException, InterruptedException {
        listed.put(build.side(), build);
        Path list = workspace.scratch().resolve("list");
        Path log = workspace.log(build.side() + "-list");
        if (launch(build, List.of(list.toString(), ForkLauncher.LIST, "true"), log, Long.MAX_VALUE) != 0) {
            throw refusal(build, log);
        }
        Files.delete(log);
        List<Job> jobs = new ArrayList<>();
        Files.readAllLines(list).forEach(line -> jobs.add(Job.of(build.side(), jobs.size() + 1, line)));
        return jobs;
    }

    Ending fork(Job job, int fork, long limitNanos) throws IOException, InterruptedException {
        Build build = requireNonNull(listed.get(job.side()));
        Path draft = workspace.scratch().resolve(job.side() + job.fileStem(fork) + ".json");
        Path log = workspace.log(job.side() + "-" + job.fileStem(fork));
        int status = launch(build, List.of(draft.toString(), job.line(), Boolean.toString(fork == 1)), log, limitNanos);
        build.requireUnchanged();
        if (status == NO_STATUS) {
            return new Ending.OutOfTime();
        }
        if (status == ForkLauncher.REFUSED) {
            throw refusal(build, log);
        }
        if (status != 0 || !holdsResult(draft)) {
            String cause = lines(log).stream()
                    .filter(CAUSE.asMatchPredicate())
                    .findFirst()
                    .orElse(status == 0 ? "it gave no result" : "JMH ended with status " + status);
            return new Ending.Crashed(cause + ". See " + log + ".");
        }
        workspace.keep(draft, job, fork);
        return new Ending.Finished(job.kept(workspace.folder(), fork).orElseThrow());
    }

    /** A benchmark that calls System.exit(0) leaves JMH content and its result empty. */
    private static boolean holdsResult(Path draft) {
        try {
            return Run.read(List.of(draft)).measurements().size() == 1;
        } catch (InputException e) {
            return false;
        }
    }

    private int launch(Build build, List<String> arguments, Path log, long limitNanos)
            throws IOException, InterruptedException {
        if ((build.jar() + "" + workspace.scratch()).contains(File.pathSeparator)) {
            throw new InputException("Java's class path cannot hold '" + File.pathSeparator
                    + "', which is in the path of " + build.jar() + " or of " + workspace.folder() + ".");
        }
        // The forks inherit this JVM's options, so it gets none.
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                build.jar() + File.pathSeparator + workspace.scratch(),
                ForkLauncher.class.getName()));
        command.addAll(arguments);
        command.add(Boolean.toString(besideOthers));
        command.addAll(jmhOptions);
        Process process =
                start(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()));
        int status = NO_STATUS;
        try {
            if (process.waitFor(limitNanos, TimeUnit.NANOSECONDS)) {
                status = process.exitValue();
            }
            return status;
        } finally {
            if (status != 0) {
                kill(process);
                // Ctrl-C reaches the child too, which is no crash.
                Thread.sleep(Duration.ofMillis(100));
                awaitExitIfStopping();
            }
            process.getOutputStream().close();
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException, InterruptedException {
        awaitExitIfStopping();
        running = builder.start();
        return running;
    }

    private synchronized void awaitExitIfStopping() throws InterruptedException {
        while (stopping) {
            wait();
        }
    }

    private synchronized void stop() {
        stopping = true;
        if (running != null) {
            kill(running);
        }
    }

    private void kill(Process process) {
        // Asked first, so that JMH deletes its temporary files.
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
        // A launcher that was killed outright has left its fork, which is then no descendant of ours.
        String mark = File.pathSeparator + workspace.scratch() + " ";
        ProcessHandle.allProcesses()
                .filter(other -> other.info().commandLine().orElse("").contains(mark))
                .forEach(ProcessHandle::destroyForcibly);
    }

    private static InputException refusal(Build build, Path log) throws IOException {
        List<String> lines = lines(log).stream()
                .filter(line -> !line.isBlank()
                        && !line.startsWith("WARNING: ")
                        && !line.startsWith("#")
                        && !line.startsWith("\t"))
                .toList();
        return new InputException("JMH would not run " + build.jar() + ": "
                + String.join("\n", lines.subList(Math.max(0, lines.size() - 10), lines.size())));
    }

    private static List<String> lines(Path log) throws IOException {
        try (var text = new BufferedReader(new InputStreamReader(Files.newInputStream(log), StandardCharsets.UTF_8))) {
            // The cause is near the end, and a benchmark can print without bound.
            Deque<String> last = new ArrayDeque<>();
            text.lines().forEach(line -> {
                last.add(line);
                if (last.size() > 500) {
                    last.remove();
                }
            });
            return List.copyOf(last);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onSignal);
    }
}
