package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs JMH's own command line in a new process, on the jar that users run and on the tests' benchmarks. */
public record Jmh(
        Path java, Map<String, String> environment, List<String> prefix, String classPath, List<String> options) {
    /** A JVM with these starts sooner and runs slower. The last saves a JVM that JMH starts for a look. */
    public static final List<String> QUICK = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Djmh.blackhole.autoDetect=false");

    /** One short fork. A test's own arguments replace these. */
    private static final Map<String, String> DEFAULTS =
            Map.of("-f", "1", "-wi", "1", "-w", "50ms", "-i", "2", "-r", "150ms");

    private static final Map<String, String> QUICK_DEFAULTS =
            Map.of("-f", "1", "-wi", "1", "-w", "30ms", "-i", "2", "-r", "80ms");

    public static final Path TARGET =
            Path.of(System.getProperty("warptally.test.target")).toAbsolutePath();
    public static final Path LESSONS = Path.of(System.getProperty(
                    "warptally.test.lessons", TARGET.resolve("benchmarks.jar").toString()))
            .normalize();
    public static final String CLASS_PATH = LESSONS + ":" + TARGET.resolve("test-classes");

    public static Jmh onThisMachine() {
        return new Jmh(
                Path.of(System.getProperty("java.home"), "bin", "java"), Map.of(), List.of(), CLASS_PATH, List.of());
    }

    public Jmh with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Jmh(java, more, prefix, classPath, options);
    }

    /** For a test that depends on no JVM's speed. */
    public Jmh quick() {
        return new Jmh(java, environment, prefix, classPath, QUICK);
    }

    /** Starts the JVM through another command, such as {@code ncu}. */
    public Jmh under(String... command) {
        return new Jmh(java, environment, List.of(command), classPath, options);
    }

    public Jmh startedBy(Path otherJava) {
        return new Jmh(otherJava, environment, prefix, classPath, options);
    }

    /** Also finds the benchmarks of another jar, which then run with this build's profilers. */
    public Jmh alsoIn(Path jar) {
        return new Jmh(java, environment, prefix, classPath + ":" + jar.toAbsolutePath(), options);
    }

    public Jmh onlyIn(String otherClassPath) {
        return new Jmh(java, environment, prefix, otherClassPath, options);
    }

    /** Runs with {@code -prof gpu-counters}, without its further sets. The arguments are separated by spaces. */
    public Outcome count(String arguments) {
        return run(arguments + " -prof gpu-counters:diagnose=false");
    }

    public Outcome run(String arguments) {
        List<String> all = new ArrayList<>(List.of(arguments.split(" +")));
        (options.equals(QUICK) ? QUICK_DEFAULTS : DEFAULTS).forEach((option, value) -> {
            if (!all.contains(option)) {
                all.addAll(List.of(option, value));
            }
        });
        all.addAll(List.of("-rf", "json"));
        return Outcome.of(process("org.openjdk.jmh.Main", all));
    }

    /** A process that is ready to start, in a folder of its own. */
    public ProcessBuilder process(String mainClass, List<String> arguments) {
        Path folder = newFolder();
        List<String> command = new ArrayList<>(prefix);
        command.add(java.toString());
        command.addAll(options);
        command.addAll(List.of(
                "-Djmh.ignoreLock=true", "-Djava.io.tmpdir=" + folder.resolve("tmp"), "-cp", classPath, mainClass));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return builder;
    }

    /** A folder that holds only an empty "tmp". */
    static Path newFolder() {
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(TARGET.resolve("runs")), "run");
            Files.createDirectory(folder.resolve("tmp"));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
