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

    /** With more on the class path, before and after what is there. */
    Benchmarks between(Path first, List<Path> last) {
        return new Benchmarks(
                Stream.of(List.of(first), classPath, last)
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                runFolder,
                jmhOptions,
                notes);
    }

    /** Says that the tree's classes come before a published release of them. */
    Benchmarks inPlaceOfRelease(String library) {
        return with("The benchmarks depend on a published release of " + library
                + ", which no commit changes. Each side's own classes ran in its place.");
    }

    Benchmarks with(String note) {
        return new Benchmarks(
                classPath,
                runFolder,
                jmhOptions,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }
}
