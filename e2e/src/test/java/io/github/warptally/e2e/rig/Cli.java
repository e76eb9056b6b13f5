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
        return new Cli(folder, environment);
    }

    /** The arguments are separated by spaces. */
    public ProcessBuilder process(String arguments) {
        List<String> command =
                new ArrayList<>(List.of(Jmh.onThisMachine().java().toString(), "-jar", JAR.toString()));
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
