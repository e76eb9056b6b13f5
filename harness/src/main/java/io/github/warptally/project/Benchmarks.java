package io.github.warptally.project;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a build has made, and how to run it.
 *
 * @param jmhOptions those that the build's own files give
 * @param notes what the report's reader should know
 */
public record Benchmarks(List<Path> classPath, Path runFolder, List<String> jmhOptions, List<String> notes) {
    Benchmarks(List<Path> classPath, Path runFolder) {
        this(classPath, runFolder, List.of(), List.of());
    }

    Benchmarks with(String note) {
        return new Benchmarks(
                classPath,
                runFolder,
                jmhOptions,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }
}
