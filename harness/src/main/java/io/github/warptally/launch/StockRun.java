package io.github.warptally.launch;

import io.github.warptally.host.PlainRun;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * JMH's own run of a build, with its output on this process's.
 *
 * @param profiler one to add, and to go on without if it refuses
 */
public record StockRun(
        ClassPath classPath, JmhOptions options, @Nullable String profiler) {
    /** Returns JMH's exit code. */
    public int on(BenchmarkJava java, Consumer<String> messages) throws IOException, InterruptedException {
        Path jar = Files.createTempFile("warptally-profilers", ".jar");
        try {
            var launcher = new Launcher(java, OwnClasses.in(jar), SharedRecorder.NONE, false);
            int status = run(launcher, jar, messages);
            return status == PlainRun.CLASSES_TOO_NEW ? run(launcher.on(java.replacement()), jar, messages) : status;
        } finally {
            Files.deleteIfExists(jar);
        }
    }

    private int run(Launcher launcher, Path jar, Consumer<String> messages) throws IOException, InterruptedException {
        messages.accept("The benchmarks run on " + launcher.java() + ".");
        List<String> arguments = new ArrayList<>(List.of(
                jar.toString(), Integer.toString(BenchmarkJava.OWN_CLASS_VERSION), profiler == null ? "" : profiler));
        arguments.addAll(options.withJvm(launcher.java().executable()).words());
        Process host = launcher.host(classPath, Path.of(""), jar.toString(), PlainRun.class, arguments)
                .redirectOutput(Redirect.INHERIT)
                .redirectError(Redirect.INHERIT)
                .start();
        var onSignal = ExitHook.of(() -> Launcher.end(host, jar.toString()));
        try (onSignal) {
            return host.waitFor();
        } finally {
            Launcher.end(host, jar.toString());
        }
    }
}
