package io.github.warptally.history;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import io.github.warptally.result.SideFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * One run of a history, not yet read.
 *
 * @param paths its file or folder, or several forms of it such as 12.json and 12.log
 */
record PastRun(String name, List<Path> paths) {
    /** Names that are surely not in the order of time, and what they are. */
    private static final Map<Pattern, String> UNORDERED = Map.of(
            Pattern.compile("(\\D*[-_.])?(?=\\d*[a-f])[0-9a-f]{7,64}([-_.].*)?"),
            "commit hashes",
            Pattern.compile("\\D*\\d\\d?[-_.]\\d\\d?[-_.]20\\d\\d(\\D.*)?"),
            "dates with the year last");

    /** Those in one folder in the order of their names, or several paths in the order given. */
    static List<PastRun> of(List<Path> paths, Consumer<String> notes) throws IOException {
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
        }
        if (paths.size() == 1) {
            return in(paths.getFirst(), notes);
        }
        List<Path> results = paths.stream().filter(path -> !isSideFile(path)).toList();
        boolean distinct = results.stream().map(PastRun::nameOf).distinct().count() == results.size();
        return results.stream()
                .map(path -> new PastRun(distinct ? nameOf(path) : path.toString(), List.of(path)))
                .toList();
    }

    private static List<PastRun> in(Path folder, Consumer<String> notes) throws IOException {
        if (!Files.isDirectory(folder) || AbFolders.isOne(folder)) {
            throw new InputException(folder + " is one run. history takes a folder of runs, or several runs.");
        }
        Map<String, List<Path>> runs = new TreeMap<>(NaturalOrder::compare);
        List<String> others = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (name.startsWith(".") || isSideFile(entry)) {
                    continue;
                }
                if (Files.isDirectory(entry) || Run.readsInFolder(entry)) {
                    runs.computeIfAbsent(nameOf(entry), _ -> new ArrayList<>()).add(entry);
                } else {
                    others.add(name);
                }
            }
        }
        if (runs.isEmpty()) {
            throw new InputException(folder + ": There is no run in it. A run is a result file of JMH's, or a folder.");
        }
        passOver(others, "it is not named like a result file", notes);
        // Such as "latest", which repeats a run and would be sorted anywhere.
        List<String> unnumbered = runs.keySet().stream()
                .filter(name -> name.chars().noneMatch(Character::isDigit))
                .toList();
        if (2 * unnumbered.size() < runs.size()) {
            unnumbered.forEach(runs::remove);
            passOver(unnumbered, "without a number, it has no place among the runs", notes);
        }
        UNORDERED.forEach((pattern, what) -> {
            if (2 * runs.keySet().stream().filter(pattern.asMatchPredicate()).count() > runs.size()) {
                throw new InputException(folder + ": The names of its runs do not tell their order: they are " + what
                        + ". Start each with a number or a date such as 2027-01-31, or name the runs oldest first.");
            }
        });
        return runs.entrySet().stream()
                .map(run -> new PastRun(run.getKey(), run.getValue()))
                .toList();
    }

    private static void passOver(List<String> names, String reason, Consumer<String> notes) {
        if (!names.isEmpty()) {
            String more = names.size() > 1 ? ". The same holds for " + (names.size() - 1) + " more." : ".";
            notes.accept(names.getFirst() + " was not read: " + reason + more);
        }
    }

    private static boolean isSideFile(Path path) {
        return path.toString().endsWith(SideFileReader.SUFFIX);
    }

    private static String nameOf(Path path) {
        String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
        return Files.isDirectory(path) || !Run.readsInFolder(path) ? name : FilenameUtils.removeExtension(name);
    }

    /** Of what {@code ab} or its shards wrote, the head is the run. */
    List<Path> sources() {
        List<Path> sources = new ArrayList<>();
        for (Path path : paths) {
            List<Path> heads = AbFolders.in(path).stream()
                    .map(folder -> folder.resolve(AbFolders.HEAD))
                    .filter(Files::isDirectory)
                    .toList();
            sources.addAll(heads.isEmpty() ? List.of(path) : heads);
        }
        return sources;
    }
}
