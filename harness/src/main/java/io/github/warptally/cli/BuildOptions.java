package io.github.warptally.cli;

import io.github.warptally.project.Recipe;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a commit becomes benchmarks that can run. */
final class BuildOptions {
    @Option(names = "--directory", paramLabel = "DIR", description = "Where to build (default: the current folder).")
    Path directory = Path.of("");

    @Option(
            names = "--module",
            paramLabel = "DIR",
            description = "The Maven module or Gradle project with the benchmarks, where several have some.")
    @Nullable
    Path module;

    @Option(
            names = "--build",
            paramLabel = "COMMAND",
            description = "Builds each side (default: worked out from Maven's or Gradle's files).")
    @Nullable
    String command;

    @Option(
            names = "--build-options",
            paramLabel = "OPTIONS",
            description = "Added to the command that is worked out, as in --build-options=-Pbenchmarks.")
    String toolOptions = "";

    @Option(names = "--jar", paramLabel = "GLOB", description = "The benchmark jar, where the build makes several.")
    @Nullable
    String jar;

    @Option(
            names = "--class-path",
            paramLabel = "PATH",
            description = "Jars and folders in place of a benchmark jar. Relative ones are in each side's tree.")
    @Nullable
    String classPath;

    Recipe recipe() {
        return new Recipe(command, toolOptions, module, jar, classPath);
    }
}
