package io.github.warptally.ffi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for a library of CUDA, ROCm or PAPI wherever its installer, a distribution, conda or pip puts it. */
public final class ToolkitSearch {
    private static final List<String> PREFIX_VARIABLES =
            List.of("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "ROCM_PATH", "PAPI_DIR", "CONDA_PREFIX", "VIRTUAL_ENV");
    private static final List<String> SYSTEM_PREFIXES =
            List.of("usr/local/cuda*", "opt/cuda", "opt/rocm*", "usr/local", "usr");
    private static final List<String> UNDER_PREFIX = List.of(
            "targets/*/lib",
            "extras/CUPTI/lib64",
            "lib64",
            "lib",
            "lib/*-linux-gnu",
            "lib*/python3*/*-packages/nvidia/*/lib");

    private final Map<String, String> environment;
    private final Path root;

    ToolkitSearch(Map<String, String> environment, Path root) {
        this.environment = environment;
        this.root = root;
    }

    public static ToolkitSearch onThisMachine() {
        return new ToolkitSearch(System.getenv(), Path.of("/"));
    }

    /** Every copy of {@code libNAME}, with those that the environment points at first. */
    public List<Path> find(String name) {
        return copies(name, Stream.concat(paths("LD_LIBRARY_PATH"), prefixes().flatMap(ToolkitSearch::libraryFolders)));
    }

    public Optional<Path> findProgram(String name) {
        return prefixes()
                .map(prefix -> prefix.resolve("bin").resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private Stream<Path> prefixes() {
        return Stream.of(
                        PREFIX_VARIABLES.stream().flatMap(this::paths),
                        // The prefixes of the nvcc and the python that the user runs.
                        paths("PATH").map(bin -> bin.resolve("..").normalize()),
                        paths("HOME").map(home -> home.resolve(".local")),
                        SYSTEM_PREFIXES.stream().flatMap(pattern -> glob(root, pattern)))
                .flatMap(Function.identity())
                .distinct();
    }

    /** The copies at a place that the user named: the library itself, its folder, or an installation's prefix. */
    public static List<Path> findAt(Path place, String name) {
        return Files.isRegularFile(place)
                ? List.of(realPath(place))
                : copies(name, Stream.concat(Stream.of(place), libraryFolders(place)));
    }

    private static Stream<Path> libraryFolders(Path prefix) {
        return UNDER_PREFIX.stream().flatMap(pattern -> glob(prefix, pattern));
    }

    private static List<Path> copies(String name, Stream<Path> folders) {
        return folders.flatMap(folder -> glob(folder, "lib" + name + ".so{,.[0-9],.[0-9][0-9],.[0-9].[0-9]}"))
                .filter(Files::isRegularFile)
                .map(ToolkitSearch::realPath)
                .distinct()
                .toList();
    }

    /** Relative entries are dropped, so that the working directory never supplies native code. */
    private Stream<Path> paths(String variable) {
        return Arrays.stream(environment.getOrDefault(variable, "").split(":"))
                .map(Path::of)
                .filter(Path::isAbsolute);
    }

    /** The paths under a folder that match a pattern, which may span several levels. */
    public static Stream<Path> glob(Path folder, String pattern) {
        Stream<Path> matches = Stream.of(folder);
        for (String part : pattern.split("/", -1)) {
            matches = matches.flatMap(parent -> children(parent, part));
        }
        return matches;
    }

    private static Stream<Path> children(Path folder, String pattern) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, pattern)) {
            entries.forEach(children::add);
        } catch (IOException absentOrPrivate) {
            return Stream.empty();
        }
        return children.stream().sorted();
    }

    private static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
