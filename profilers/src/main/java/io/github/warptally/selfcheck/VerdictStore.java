package io.github.warptally.selfcheck;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Metric;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Remembers verdicts, a file for each with a line for each metric. Losing one only costs another check. */
public record VerdictStore(Path folder) {
    private static final String END = "end";

    public static VerdictStore ofThisUser() {
        Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
        return new VerdictStore((cache.isAbsolute() ? cache : Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("warptally/self-check"));
    }

    /** The remembered one, or else a new one. */
    public Verdict verdict(SelfCheck check, SelfCheck.Runner runner) {
        return read(check).orElseGet(() -> remember(check, check.run(runner)));
    }

    /** Forgets all that was found on their chips, and checks again. */
    public List<Verdict> renew(List<SelfCheck> checks, SelfCheck.Runner runner) {
        checks.forEach(check -> ToolkitSearch.glob(folder, check.gpu().chip() + "-*")
                .forEach(file -> file.toFile().delete()));
        return checks.stream().map(check -> verdict(check, runner)).toList();
    }

    private Path file(SelfCheck check) {
        String subject = check.gpu().driver() + "\n" + check.counters();
        return folder.resolve(
                check.gpu().chip() + "-" + UUID.nameUUIDFromBytes(subject.getBytes(StandardCharsets.UTF_8)));
    }

    private Optional<Verdict> read(SelfCheck check) {
        List<String> lines;
        try {
            lines = Files.readAllLines(file(check));
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
        if (lines.isEmpty() || !lines.getLast().equals(END)) {
            return Optional.empty();
        }
        List<Check> checks = new ArrayList<>();
        for (String line : lines.subList(0, lines.size() - 1)) {
            String[] fields = line.split("\t", -1);
            if (fields.length != 3 || Metric.labelled(fields[0]).isEmpty() || !fields[1].matches("OK|PROBLEM")) {
                return Optional.empty();
            }
            checks.add(new Check(fields[0], Check.Status.valueOf(fields[1]), fields[2], ""));
        }
        return Optional.of(new Verdict(check.gpu().chip(), checks));
    }

    private Verdict remember(SelfCheck check, Verdict verdict) {
        if (verdict.isConclusive()) {
            List<String> lines = new ArrayList<>();
            verdict.checks().forEach(one -> lines.add(one.name() + "\t" + one.status() + "\t" + one.detail()));
            lines.add(END);
            try {
                // Several runs may check at once.
                Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", "");
                Files.move(Files.write(draft, lines), file(check), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException readOnly) {
                // The verdict holds for this run, and the next one checks again.
            }
        }
        return verdict;
    }
}
