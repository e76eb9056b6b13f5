package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of the build. The rest is worked out from each tree's own files.
 *
 * @param command the user's own line for a shell. Nothing is added to it.
 * @param toolOptions more words for a shell, which are added to a command that is worked out
 * @param module the folder with the benchmarks, where several have some
 * @param jar what the jar's path matches
 */
public record Recipe(
        @Nullable String command,
        String toolOptions,
        @Nullable Path module,
        @Nullable String jar,
        @Nullable String classPath) {
    public Recipe {
        if (jar != null && classPath != null) {
            throw new InputException("--class-path takes the place of --jar. Give only one of them.");
        }
        if (command != null && !toolOptions.isEmpty()) {
            throw new InputException("--build-options adds to the command that is worked out. With --build, put them"
                    + " in its command.");
        }
        if (module != null && (module.isAbsolute() || module.normalize().startsWith(".."))) {
            throw new InputException("--module takes a folder inside --directory, by its relative path.");
        }
        if (jar != null) {
            BenchmarkJars.matcher(jar);
        }
    }

    Benchmarks build(BuildJob job) throws IOException, InterruptedException {
        Path moduleFolder =
                module == null ? job.folder() : job.folder().resolve(module).normalize();
        for (Path folder : List.of(job.folder(), moduleFolder)) {
            if (!Files.isDirectory(folder)) {
                throw job.failure(
                        "failed: it has no folder " + job.tree().root().relativize(folder) + ".");
            }
        }
        Optional<BuildTool> tool = tool(job, moduleFolder);
        if (command != null) {
            job.run(command);
        } else if (tool.isEmpty()) {
            throw job.failure("cannot be worked out: it has no pom.xml and no Gradle build."
                    + benchmarksFound(job, moduleFolder) + " Set --directory, or give --build a command.");
        } else if (jar == null && classPath == null) {
            return tool.get().buildBenchmarks();
        } else {
            tool.get().buildAll();
        }
        if (classPath != null) {
            return new Benchmarks(entries(classPath, job.folder()), job.tree().runFolder());
        }
        String glob = jar == null ? BenchmarkJars.ANY : jar;
        Path made = BenchmarkJars.only(job, moduleFolder, glob).orElse(null);
        if (made == null) {
            throw job.failure("made no benchmark jar. None of the files that match " + glob
                    + " holds both JMH and benchmarks." + benchmarksFound(job, moduleFolder)
                    + " If they run from folders of classes, set --class-path.");
        }
        return tool.isPresent()
                ? tool.get().describe(made)
                : new Benchmarks(List.of(made), job.tree().runFolder());
    }

    /** Where a project has both, its benchmarks' folder says which of them builds it. */
    private Optional<BuildTool> tool(BuildJob job, Path moduleFolder) throws IOException, InterruptedException {
        List<Path> sources = job.tree().benchmarkSources(moduleFolder);
        Path chosen = module == null ? null : moduleFolder;
        Optional<BuildTool> gradle = GradleBuild.of(job, chosen, toolOptions);
        return gradle.isPresent()
                        && sources.stream()
                                .anyMatch(file -> job.tree().name(file).contains("src/jmh/"))
                ? gradle
                : MavenBuild.of(job, chosen, sources, toolOptions).or(() -> gradle);
    }

    static List<Path> entries(String classPath, Path folder) {
        return Stream.of(classPath.split(File.pathSeparator))
                .filter(entry -> !entry.isBlank())
                .map(entry -> folder.resolve(entry).normalize())
                .toList();
    }

    private static String benchmarksFound(BuildJob job, Path folder) throws IOException, InterruptedException {
        List<Path> sources = job.tree().benchmarkSources(folder);
        return sources.isEmpty()
                ? " No source file has a JMH @Benchmark."
                : " There are benchmarks in " + job.tree().name(sources.getFirst())
                        + (sources.size() > 1 ? " and " + (sources.size() - 1) + " more." : ".");
    }
}
