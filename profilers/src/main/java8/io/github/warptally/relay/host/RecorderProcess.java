package io.github.warptally.relay.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.warptally.relay.protocol.Channel;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.math3.distribution.TDistribution;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;

/**
 * A recorder as its parent sees it. The parent alone can have channels made, in a folder that only this user can enter.
 * It kills a recorder whose heartbeat stops, which frees whoever waits for an answer.
 */
public final class RecorderProcess implements Closeable {
    /** Gives a host the channel of a recorder that its parent shares with it. */
    public static final String ADDRESS_VARIABLE = "WARPTALLY_RECORDER";

    /** What the recorder writes to show that it is alive. */
    public static final int HEARTBEAT = 0;

    /** With which the recorder ends itself when a library's call does not return. */
    public static final int HUNG_STATUS = 3;

    /** The options in them are meant for the user's Java. */
    public static final List<String> OPTION_VARIABLES =
            Collections.unmodifiableList(Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

    /** For a JVM that mostly waits, and whose crash or kill must leave no file. */
    public static final List<String> JVM_OPTIONS = Collections.unmodifiableList(Arrays.asList(
            "--enable-native-access=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms8m",
            "-Xmn4m",
            "-XX:TrimNativeHeapInterval=5000",
            "-XX:+ErrorFileToStderr",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:-UsePerfData"));

    private static final String CAUSE_FILE = "cause";
    private static final long TICK_MILLIS = 50;

    /** Counted and not timed, so that a machine that was suspended does not look like a hang. */
    private static final int SILENT_TICKS = 100;

    private static final int STARTING_TICKS = 1200;
    private static final int LOG_BYTES = 1 << 14;
    private static final long EXIT_SECONDS = 5;

    private final Path folder;
    private final Process process;
    private final Thread watchdog = new Thread(this::watch, "warptally-watchdog");
    private final Thread onExit = new Thread(this::end);
    private int channels;

    private RecorderProcess(Path folder, Process process) {
        this.folder = folder;
        this.process = process;
    }

    /** Throws a message for the user. */
    public static RecorderProcess start() throws IOException {
        List<String> command = new ArrayList<>(Arrays.asList(RecorderJava.find().getPath()));
        command.addAll(JVM_OPTIONS);
        String classPath = location(RecorderProcess.class)
                + File.pathSeparator
                + location(Runner.class)
                + File.pathSeparator
                + location(TDistribution.class);
        Path folder;
        try {
            folder = Files.createTempDirectory("warptally").toAbsolutePath();
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write to the temporary folder: " + e + ". Name another with -Djava.io.tmpdir.", e);
        }
        command.addAll(
                Arrays.asList("-Djava.io.tmpdir=" + folder, "-cp", classPath, "io.github.warptally.recorder.Recorder"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(OPTION_VARIABLES);
        // Each thread would otherwise keep what it has freed in an arena of its own.
        builder.environment().put("MALLOC_ARENA_MAX", "1");
        RecorderProcess recorder;
        try {
            recorder = new RecorderProcess(folder, builder.start());
        } catch (IOException e) {
            delete(folder.toFile());
            throw e;
        }
        recorder.watchdog.setDaemon(true);
        recorder.watchdog.start();
        Runtime.getRuntime().addShutdownHook(recorder.onExit);
        return recorder;
    }

    private static File location(Class<?> type) throws IOException {
        try {
            return new File(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new IOException(type.getName() + " must be in a plain jar or folder on the class path.", e);
        }
    }

    /** What one JMH host needs in its environment to use this recorder. Without it, a host starts its own. */
    public Map<String, String> environment() {
        try {
            return Collections.singletonMap(ADDRESS_VARIABLE, newChannel());
        } catch (IOException lost) {
            return Collections.singletonMap(ADDRESS_VARIABLE, "");
        }
    }

    synchronized String newChannel() throws IOException {
        String address = hostAddress(folder, ++channels);
        process.getOutputStream().write(1);
        process.getOutputStream().flush();
        while (!new File(address + Channel.REQUESTS).exists()) {
            if (!process.isAlive()) {
                throw new IOException(causeOfLoss(address));
            }
            pause(2);
        }
        return address;
    }

    /** Where the recorder makes the pipes of its host with this number. */
    public static String hostAddress(Path folder, int number) {
        return folder.resolve("host" + number).toString();
    }

    /** Why the recorder behind this address no longer answers. Its parent writes that down once it has ended. */
    static String causeOfLoss(String address) {
        Path cause = Paths.get(address).resolveSibling(CAUSE_FILE);
        for (int tick = 0;
                tick < SILENT_TICKS && new File(address).getParentFile().isDirectory();
                tick++) {
            try {
                return new String(Files.readAllBytes(cause), UTF_8);
            } catch (IOException notYet) {
                pause(TICK_MILLIS);
            }
        }
        return "The recorder stopped answering.";
    }

    private void watch() {
        try {
            ByteArrayOutputStream log = new ByteArrayOutputStream();
            int ticksLeft = STARTING_TICKS;
            while (!process.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS) && ticksLeft > 0) {
                ticksLeft = readOutput(log) ? SILENT_TICKS : ticksLeft - 1;
            }
            readOutput(log);
            String cause = process.isAlive() || process.exitValue() == HUNG_STATUS
                    ? "hung and was stopped"
                    : "crashed with status " + process.exitValue();
            process.destroyForcibly();
            Path draft = Files.write(
                    folder.resolve(CAUSE_FILE + ".part"),
                    ("The recorder " + cause + ". Check the machine with 'warptally doctor', or try another library"
                                    + " with cupti=PATH or papi=PATH." + excerpt(new String(log.toByteArray(), UTF_8)))
                            .getBytes(UTF_8));
            Files.move(draft, folder.resolve(CAUSE_FILE));
        } catch (IOException | InterruptedException closed) {
            process.destroyForcibly();
        }
    }

    /** Says whether there was a heartbeat. */
    private boolean readOutput(ByteArrayOutputStream log) throws IOException {
        boolean beats = false;
        for (int waiting = process.getInputStream().available(); waiting > 0; waiting--) {
            int next = process.getInputStream().read();
            beats |= next == HEARTBEAT;
            if (next != HEARTBEAT && log.size() < LOG_BYTES) {
                log.write(next);
            }
        }
        return beats;
    }

    /** The first lines of a JVM's output that may say why it ended, each after a line break. */
    public static String excerpt(String log) {
        StringBuilder lines = new StringBuilder();
        Arrays.stream(log.split("\n", -1))
                .filter(line -> line.length() > 1 && !line.startsWith("\t") && !line.startsWith("WARNING: "))
                .limit(8)
                .forEach(line -> lines.append('\n').append(line));
        return lines.toString();
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns once the counters are free. */
    @Override
    public void close() {
        end();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook finds nothing left to do.
        }
    }

    private void end() {
        try {
            process.getOutputStream().close();
            process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
            process.destroyForcibly();
            watchdog.join(TimeUnit.SECONDS.toMillis(EXIT_SECONDS));
        } catch (IOException | InterruptedException e) {
            process.destroyForcibly();
        }
        delete(folder.toFile());
    }

    /** Deletes a folder of ours with all that is in it. What is gone already is no fault. */
    public static void delete(File file) {
        File @Nullable [] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (int i = 0; children != null && i < children.length; i++) {
            delete(children[i]);
        }
        file.delete();
    }
}
