package io.github.warptally.launch;

import io.github.warptally.host.Descendants;
import io.github.warptally.host.Protocol;
import io.github.warptally.relay.host.RecorderJava;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How the JVM that hosts a build's JMH is started and ended.
 *
 * @param besideOthers whether JMH may share the machine with another
 */
public record Launcher(BenchmarkJava java, OwnClasses own, SharedRecorder recorder, boolean besideOthers) {
    private static final long GRACE_SECONDS = 5;

    public Launcher on(BenchmarkJava other) {
        return new Launcher(other, own, recorder, besideOthers);
    }

    /** With {@code identity}, the host and all that it starts can be found again, even by a later run. */
    ProcessBuilder host(
            ClassPath classPath, Path workingFolder, String identity, Class<?> main, List<String> arguments) {
        List<Path> entries = new ArrayList<>(own.entries());
        entries.addAll(classPath.entries());
        // The forks inherit this JVM's options, so it gets none.
        List<String> command =
                new ArrayList<>(List.of(java.executable().toString(), "-cp", ClassPath.join(entries), main.getName()));
        command.addAll(arguments);
        var host = new ProcessBuilder(command)
                .directory(workingFolder.toAbsolutePath().toFile());
        host.environment().put(Descendants.MARK, Sha256.of(identity));
        host.environment().put(RecorderJava.HOME_VARIABLE, BenchmarkJava.OWN_HOME.toString());
        host.environment().putAll(recorder.environment());
        if (besideOthers) {
            host.environment().put(Protocol.IGNORE_LOCK, "true");
        }
        return host;
    }

    static void end(Process host, String identity) {
        List<ProcessHandle> forks = host.descendants().toList();
        try {
            // Asked first, so that JMH deletes its temporary files.
            host.getOutputStream().close();
        } catch (IOException e) {
            // It has ended already.
        }
        host.onExit().completeOnTimeout(host, GRACE_SECONDS, TimeUnit.SECONDS).join();
        host.destroyForcibly();
        forks.forEach(ProcessHandle::destroyForcibly);
        clear(identity);
    }

    /** Ends what a host that was killed outright has left. */
    public static void clear(String identity) {
        Descendants.kill(Sha256.of(identity));
    }
}
