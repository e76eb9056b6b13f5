package io.github.warptally.project;

import static io.github.warptally.project.BuildShell.quote;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks Gradle itself, through an init script, how it would run the benchmarks. */
record GradleBuild(BuildJob job, @Nullable Path module, String options) implements BuildTool {
    private static final String SCRIPT = "benchmarks.gradle";
    private static final List<String> BUILD_FILES =
            List.of("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts");

    /** @param released the projects whose own classes stand on the class path before a release of them, or empty */
    private record Described(Benchmarks benchmarks, String released) {
        Benchmarks onItsClassPath() {
            return released.isEmpty() ? benchmarks : benchmarks.inPlaceOfRelease(released);
        }
    }

    static Optional<BuildTool> of(BuildJob job, @Nullable Path module, String options) {
        return job.outwardFrom(module == null ? job.folder() : module)
                        .flatMap(folder -> BUILD_FILES.stream().map(folder::resolve))
                        .anyMatch(Files::isRegularFile)
                ? Optional.of(new GradleBuild(job, module, options))
                : Optional.empty();
    }

    @Override
    public Benchmarks buildBenchmarks() throws IOException, InterruptedException {
        buildAll();
        List<Benchmarks> described =
                described().stream().map(Described::onItsClassPath).toList();
        if (described.isEmpty()) {
            throw job.failure("found no source set with a JMH @Benchmark in its Gradle projects."
                    + " Set --module, or --build with --jar or --class-path.");
        }
        for (Benchmarks project : described) {
            if (project.runFolder().equals(module)) {
                return project;
            }
        }
        if (described.size() > 1) {
            throw job.failure("has benchmarks in several Gradle projects. Name one with --module: "
                    + job.names(described.stream().map(Benchmarks::runFolder).toList()));
        }
        return described.getFirst();
    }

    @Override
    public void buildAll() throws IOException, InterruptedException {
        job.runWorkedOut(command("warptallyBuild"));
    }

    @Override
    public Benchmarks describe(Path jar) throws IOException, InterruptedException {
        var plain = new Benchmarks(List.of(jar), job.tree().runFolder());
        if (described().isEmpty() && !job.succeeds(command("warptallyDescribe"))) {
            return plain.with("Gradle could not say what the jmh {} block of " + job.name()
                    + " sets, so its options were not used. The log has Gradle's output.");
        }
        return described().stream()
                .map(Described::benchmarks)
                .filter(project -> project.classPath().contains(jar))
                .findFirst()
                .map(project ->
                        new Benchmarks(plain.classPath(), plain.runFolder(), project.jmhOptions(), project.notes()))
                .orElse(plain);
    }

    private String command(String task) throws IOException {
        Path script = job.scratch().resolve(SCRIPT);
        try (InputStream text = requireNonNull(GradleBuild.class.getResourceAsStream(SCRIPT))) {
            Files.copy(text, script, StandardCopyOption.REPLACE_EXISTING);
        }
        // A daemon would outlive the run. The script reads the projects as it runs, which their cache forbids.
        return (job.wrapper("gradlew").orElse("gradle")
                        + " --no-daemon -Dorg.gradle.configuration-cache=false -Dorg.gradle.unsafe.configuration-cache=false"
                        + " -I " + quote(script)
                        + (module == null ? " " : " -p " + quote(job.tree().name(module)) + " ")
                        + task + " " + options)
                .strip();
    }

    /** The script leaves a file beside itself for each project with benchmarks. */
    private List<Described> described() throws IOException {
        List<Described> projects = new ArrayList<>();
        try (var files = Files.newDirectoryStream(job.scratch(), "*.properties")) {
            for (Path file : files) {
                var facts = new Properties();
                try (InputStream in = Files.newInputStream(file)) {
                    facts.load(in);
                }
                Path folder = Path.of(facts.getProperty("folder"));
                var project = new Benchmarks(
                        Recipe.entries(facts.getProperty("classPath"), folder),
                        folder,
                        words(facts.getProperty("options")),
                        List.of());
                String variables = facts.getProperty("variables");
                projects.add(new Described(
                        variables.isEmpty()
                                ? project
                                : project.with("The jmh {} block's environment is not passed on. Set " + variables
                                        + " where warptally is started."),
                        facts.getProperty("released")));
            }
        }
        return projects;
    }

    private static List<String> words(String joined) {
        return joined.isEmpty() ? List.of() : Stream.of(joined.split("\0", -1)).toList();
    }
}
