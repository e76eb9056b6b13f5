package io.github.warptally.launch;

import io.github.warptally.result.InputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Java that runs the benchmarks and their JMH.
 *
 * @param origin why it is this one, for the user
 */
public record BenchmarkJava(Path executable, String origin) {
    /** The newest that warptally's own Java loads. */
    static final int OWN_CLASS_VERSION = (int) Double.parseDouble(System.getProperty("java.class.version"));

    static final Path OWN_HOME = Path.of(System.getProperty("java.home"));

    /** The one of {@code -jvm}, else of JAVA_HOME, else of PATH, else warptally's. */
    public static BenchmarkJava of(JmhOptions options, Map<String, String> environment) {
        String home = environment.getOrDefault("JAVA_HOME", "");
        Optional<BenchmarkJava> named = options.jvm()
                .map(java -> new BenchmarkJava(onPath(java, environment).orElse(Path.of(java)), "from -jvm"))
                .or(() -> home.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new BenchmarkJava(Path.of(home, "bin", "java"), "from JAVA_HOME")));
        if (named.isPresent() && !isProgram(named.get().executable)) {
            throw new InputException("The benchmarks' Java, " + named.get() + ", is no program that can be run.");
        }
        return named.or(() -> onPath("java", environment).map(java -> new BenchmarkJava(java, "from PATH")))
                .map(java -> new BenchmarkJava(java.executable.toAbsolutePath(), java.origin))
                .orElse(own("warptally's own"));
    }

    private static Optional<Path> onPath(String name, Map<String, String> environment) {
        return name.contains(File.separator)
                ? Optional.empty()
                : Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> Path.of(folder, name))
                        .filter(BenchmarkJava::isProgram)
                        .findFirst();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    private static BenchmarkJava own(String origin) {
        return new BenchmarkJava(OWN_HOME.resolve("bin").resolve("java"), origin);
    }

    /** For classes that are too new for this one. */
    public BenchmarkJava replacement() {
        return own("warptally's own, since the classes are too new for " + executable);
    }

    @Override
    public String toString() {
        return executable + " (" + origin + ")";
    }
}
