package io.github.warptally.result;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The results of one side of a comparison.
 *
 * @param crashed the benchmarks that a log shows to have failed
 * @param notes what the reader of a report should know about the files
 * @param interruptions a sentence for each file whose run did not finish, and so may lack any benchmark
 */
public record Run(
        List<Measurement> measurements, List<String> crashed, List<String> notes, List<String> interruptions) {
    private static final Pattern RESULT_NAME = Pattern.compile("(?i)[^.].*\\.(json|s?csv|tsv|te?xt|log|out)");

    public Run(List<Measurement> measurements, List<String> crashed, List<String> notes) {
        this(measurements, crashed, notes, List.of());
    }

    static Run joined(List<Run> runs) {
        return new Run(
                all(runs, Run::measurements),
                all(runs, Run::crashed),
                all(runs, Run::notes),
                all(runs, Run::interruptions));
    }

    private static <T> List<T> all(List<Run> runs, Function<Run, List<T>> part) {
        return runs.stream().flatMap(run -> part.apply(run).stream()).toList();
    }

    static Run of(List<Measurement> measurements) {
        return new Run(measurements, List.of(), List.of());
    }

    /** Reads files and folders, and merges what they say of one benchmark as further forks. */
    public static Run read(List<Path> paths) {
        var merger = new Merger();
        for (Path path : paths) {
            for (Path file : Files.isDirectory(path) ? filesIn(path, merger) : List.of(path)) {
                merger.add(SideFileReader.annotate(ResultFile.read(file), file));
            }
        }
        Run run = merger.run();
        if (run.measurements.isEmpty() && run.crashed.isEmpty() && !run.interruptions.isEmpty()) {
            throw new InputException(run.interruptions.getFirst() + " No benchmark had finished.");
        }
        if (run.measurements.isEmpty()) {
            throw new InputException(paths.stream().map(Path::toString).collect(Collectors.joining(", "))
                    + ": There are no results in it."
                    + (run.crashed.isEmpty() ? "" : " " + run.crashed.getFirst() + " crashed."));
        }
        return run;
    }

    /** Whether the file counts as a result when its folder is named. */
    public static boolean readsInFolder(Path file) {
        return RESULT_NAME.matcher(file.getFileName().toString()).matches();
    }

    private static List<Path> filesIn(Path folder, Merger merger) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = new ArrayList<>();
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (name.startsWith(".") || name.endsWith(SideFileReader.SUFFIX)) {
                    continue;
                }
                if (readsInFolder(entry) && !Files.isDirectory(entry)) {
                    files.add(entry);
                } else {
                    merger.note(entry + " was not read: it is a folder, or not named like a result file.");
                }
            }
            if (files.isEmpty()) {
                throw new InputException(
                        folder + ": There is no .json, .csv, .scsv, .txt or .log file in this folder.");
            }
            return files;
        } catch (IOException e) {
            throw ResultFile.unreadable(folder, e);
        }
    }
}
