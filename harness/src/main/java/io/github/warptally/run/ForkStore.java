package io.github.warptally.run;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Run;
import io.github.warptally.result.SideFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The forks in an experiment's folder. Each is there whole or not at all, which is all that resuming needs. */
record ForkStore(Path folder) {
    /** For forks that no row shows, so that whoever reads a side's folder merges only what belongs together. */
    static final String EXTRA = "extra";

    static final String TRACES = "pacing";
    static final List<String> FOLDERS = List.of(Ab.BASE, Ab.HEAD, Ab.VARIANTS, EXTRA, TRACES);

    private static final String AS_ANNOTATED = "as annotated";

    boolean holdsForks() throws IOException {
        for (String name : FOLDERS) {
            if (Files.exists(folder.resolve(name)) && !PathUtils.isEmpty(folder.resolve(name))) {
                return true;
            }
        }
        return false;
    }

    Path result(Job job, int fork) {
        return folder.resolve(job.side()).resolve(job.fileStem(fork) + ".json");
    }

    private Path extra(Job job, int fork) {
        return folder.resolve(EXTRA).resolve(job.side() + "-" + job.fileStem(fork) + ".json");
    }

    private Path trace(Job job, int fork) {
        return folder.resolve(TRACES).resolve(job.side() + "-" + job.fileStem(fork));
    }

    Optional<Path> find(Job job, int fork) {
        return Stream.of(result(job, fork), extra(job, fork))
                .filter(Files::exists)
                .findFirst();
    }

    /** Empty if JMH wrote no result, as for a benchmark that calls System.exit(0). */
    static Optional<Measurement> readDraft(Path draft) {
        try {
            return Optional.of(read(draft));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    static Measurement read(Path result) {
        return Run.read(List.of(result)).measurements().getFirst();
    }

    private static String lengths(ForkRequest request) {
        Lengths lengths = request.lengths();
        return lengths == null ? AS_ANNOTATED : lengths.text();
    }

    /** A fork that has run already with these lengths, perhaps before an interruption. */
    Optional<Ending.Finished> kept(ForkRequest request) throws IOException {
        Path file = trace(request.job(), request.number());
        Optional<Path> result = find(request.job(), request.number());
        List<String> lines = result.isPresent() && Files.exists(file) ? Files.readAllLines(file) : List.of();
        try {
            return lines.size() == 2 && lines.getFirst().equals(lengths(request))
                    ? result.map(found -> new Ending.Finished(read(found), Trace.parse(lines.getLast())))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            throw new InputException(file + " is damaged. Delete it, and its fork runs again.");
        }
    }

    /** The result goes last, so that it is never without the rest. */
    Ending.Finished keep(ForkRequest request, Path draft, Trace trace) throws IOException {
        Job job = request.job();
        int fork = request.number();
        for (Path earlier : List.of(result(job, fork), extra(job, fork))) {
            Files.deleteIfExists(earlier);
            Files.deleteIfExists(sideFile(earlier));
        }
        PathUtils.createParentDirectories(trace(job, fork));
        Files.write(trace(job, fork), List.of(lengths(request), trace.text()));
        move(draft, result(job, fork));
        return new Ending.Finished(read(result(job, fork)), trace);
    }

    /** Leaves in the sides' folders the forks that the evidence names, and moves the others out. */
    void sort(Map<Job, Evidence> evidence) throws IOException {
        for (Map.Entry<Job, Evidence> entry : evidence.entrySet()) {
            Job job = entry.getKey();
            // Only one side has the probe, which is the first.
            for (int fork = 1; fork == 1 || find(job, fork).isPresent(); fork++) {
                Path place = entry.getValue().forks().contains(fork) ? result(job, fork) : extra(job, fork);
                Optional<Path> misplaced = find(job, fork).filter(found -> !found.equals(place));
                if (misplaced.isPresent()) {
                    move(misplaced.get(), place);
                }
            }
        }
    }

    private static Path sideFile(Path result) {
        return Path.of(result + SideFileReader.SUFFIX);
    }

    private static void move(Path from, Path to) throws IOException {
        PathUtils.createParentDirectories(to);
        if (Files.exists(sideFile(from))) {
            Files.copy(sideFile(from), sideFile(to), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        Files.deleteIfExists(sideFile(from));
    }
}
