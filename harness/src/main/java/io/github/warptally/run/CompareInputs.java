package io.github.warptally.run;

import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the paths that are given to {@code compare} stand for. */
public sealed interface CompareInputs {
    /** Two results of any origin. */
    record Sides(Path base, Path head) implements CompareInputs {
        public List<String> notes() {
            return abFolderOf(base).or(() -> abFolderOf(head)).stream()
                    .map(folder -> "ab ran these forks until it had a verdict, which these intervals do not allow for. "
                            + (Ledger.isIn(folder)
                                    ? "For its own, give compare " + folder + " alone."
                                    : "Repeat the ab command: it reuses the forks, and records how it judged them."))
                    .toList();
        }
    }

    /** Folders that {@code ab} wrote, each once. */
    record Folders(List<Path> all) implements CompareInputs {}

    static CompareInputs of(List<Path> paths) throws IOException {
        if (paths.size() == 2 && areSides(paths.getFirst(), paths.getLast())) {
            Optional<Path> folder = abFolderOf(paths.getFirst()).filter(Ledger::isIn);
            return folder.isPresent()
                            && isSide(paths.getFirst(), folder.get(), Ab.BASE)
                            && isSide(paths.getLast(), folder.get(), Ab.HEAD)
                    ? new Folders(List.of(folder.get()))
                    : new Sides(paths.getFirst(), paths.getLast());
        }
        Map<Path, Path> folders = new LinkedHashMap<>();
        for (Path path : paths) {
            List<Path> found = AbFolders.in(path);
            if (found.isEmpty()) {
                throw new InputException("compare takes BASE and HEAD, or folders that ab wrote, and there is none in "
                        + path + ". Put the files of each side in a folder.");
            }
            for (Path folder : found) {
                folders.putIfAbsent(folder.toRealPath(), folder);
            }
        }
        List<Path> all = List.copyOf(folders.values());
        Path only = all.getFirst();
        // An earlier warptally kept no ledger, but a shard that lost its own must not pass for a whole suite.
        return all.size() == 1
                        && !Ledger.isIn(only)
                        && !Shard.namesOne(only.toRealPath())
                        && Files.isDirectory(only.resolve(Ab.BASE))
                ? new Sides(only.resolve(Ab.BASE), only.resolve(Ab.HEAD))
                : new Folders(all);
    }

    /** A side's folder can hold an old run of ab beside its results, and a shard's folder a log of its job. */
    private static boolean areSides(Path one, Path other) throws IOException {
        for (Path path : List.of(one, other)) {
            if (Files.isDirectory(path)
                    && !holdsResults(path)
                    && !AbFolders.in(path).isEmpty()) {
                return false;
            }
        }
        return !(holdsShard(one) && holdsShard(other));
    }

    private static boolean holdsResults(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.anyMatch(Run::readsInFolder);
        }
    }

    private static boolean holdsShard(Path path) throws IOException {
        for (Path folder : Files.isDirectory(path) ? AbFolders.in(path) : List.<Path>of()) {
            if (Ledger.isIn(folder) && Ledger.read(folder).shard().count() > 1) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Path> abFolderOf(Path side) {
        Path folder = side.resolve("..").normalize();
        return Files.isDirectory(side) && AbFolders.isOne(folder)
                ? Optional.of(folder.toString().isEmpty() ? Path.of(".") : folder)
                : Optional.empty();
    }

    private static boolean isSide(Path path, Path folder, String side) throws IOException {
        return Files.exists(path) && Files.exists(folder.resolve(side)) && Files.isSameFile(path, folder.resolve(side));
    }
}
