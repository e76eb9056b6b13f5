package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the {@code warptally} command in a process of its own, always in the same new folder. */
public record Cli(Path folder, Map<String, String> environment) {
    private static final Path JAR = Path.of(System.getProperty(
            "warptally.test.command", Jmh.TARGET.resolve("warptally.jar").toString()));

    /** With the environment in which this JMH would run. */
    public static Cli beside(Jmh jmh) {
        Path folder = Jmh.newFolder();
        Map<String, String> environment = new HashMap<>(jmh.environment());
        // JMH's lock is there too.
        environment.put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + folder.resolve("tmp"));
        environment.putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
        return new Cli(folder, environment);
    }

    public Cli with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Cli(folder, more);
    }

    /** The arguments are separated by spaces. */
    public ProcessBuilder process(String arguments) {
        List<String> command = new ArrayList<>(
                List.of(Jmh.onThisMachine().java().toString(), "-XX:TieredStopAtLevel=1", "-jar", JAR.toString()));
        command.addAll(List.of(arguments.split(" ")));
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return builder;
    }

    public Outcome run(String arguments) {
        return Outcome.of(process(arguments));
    }

    /** Makes a build of the lessons, in which these entries are added or replaced. */
    public void build(String name, Map<String, byte[]> entries) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Files.copy(Jmh.LESSONS, folder.resolve(name)))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                Path file = jar.getPath("/", entry.getKey());
                Files.createDirectories(file.getParent());
                Files.write(file, entry.getValue());
            }
        }
    }

    /** Makes a jar of these entries alone, whose manifest brings these others. */
    public void thinJar(String name, Map<String, String> entries, Path... others) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of(others)
                                .map(other -> folder.resolve(other).toUri().getRawPath())
                                .collect(Collectors.joining(" ")));
        try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    /** As {@link #buildPaced}, but the benchmarks stay where they are. */
    public void thinPaced(String name, String... properties) throws IOException {
        thinJar(
                name,
                Map.of("pace.properties", "name=" + name + "\n" + String.join("\n", properties)),
                Jmh.TARGET.resolve("test-classes"),
                Jmh.LESSONS);
    }

    /** Makes a build of the tests' benchmarks, with the properties that set the pace of {@code Paced}. */
    public void buildPaced(String name, String... properties) throws IOException {
        Path classes = Jmh.TARGET.resolve("test-classes");
        Map<String, byte[]> entries = new HashMap<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                entries.put(classes.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        entries.put(
                "pace.properties",
                ("name=" + name + "\n" + String.join("\n", properties)).getBytes(StandardCharsets.UTF_8));
        build(name, entries);
    }
}
