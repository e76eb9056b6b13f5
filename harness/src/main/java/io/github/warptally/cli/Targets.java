package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Run;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that a report goes to, whatever kind of report it is. */
final class Targets {
    static final Path STANDARD = Path.of("-");

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report to this file, or with - to standard output. May be repeated.")
    List<Path> files = new ArrayList<>();

    /** Writes one report in any of its formats. */
    interface Pen<F> {
        void write(F format, Writer out, boolean colour) throws IOException;
    }

    /** {@code chosen} is the value of {@code --format}. */
    <F> Map<Path, F> formats(@Nullable F chosen, Function<Path, F> byName) {
        List<Path> all =
                files.isEmpty() ? List.of(STANDARD) : files.stream().distinct().toList();
        if (chosen != null && all.size() > 1 && !all.contains(STANDARD)) {
            throw new InputException("--format goes with one --output. Several get their formats from their names.");
        }
        Map<Path, F> formats = new LinkedHashMap<>();
        all.forEach(file -> formats.put(
                file, chosen != null && (all.size() == 1 || file.equals(STANDARD)) ? chosen : byName.apply(file)));
        return formats;
    }

    /** Throws before any work is done, and before a report replaces what it was made from. */
    void check(List<Path> inputs) throws IOException {
        for (Path file : files) {
            if (!file.equals(STANDARD)) {
                check("--output", file, inputs);
            }
        }
    }

    static void check(String option, Path file, List<Path> inputs) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException((file.toString().isEmpty() ? "The name is empty" : file + " is a folder") + ". "
                    + option + " names a file.");
        }
        Path folder =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new AccessDeniedException(file.toString());
        }
        for (Path input : inputs) {
            if (Files.exists(input)
                    && Files.exists(file)
                    && (Files.isSameFile(input, file)
                            || (Files.isSameFile(input, folder) && Run.readsInFolder(file)))) {
                throw new InputException(option + " would replace " + file + ", which is an input. Name another file.");
            }
        }
    }

    /** Says whether every file was written. */
    static <F> boolean deliver(Map<Path, F> formats, Pen<F> pen, String headline, Terminal terminal)
            throws IOException {
        boolean whole = true;
        List<String> written = new ArrayList<>();
        for (Map.Entry<Path, F> target : formats.entrySet()) {
            if (target.getKey().equals(STANDARD)) {
                continue;
            }
            if (save(target.getKey(), out -> pen.write(target.getValue(), out, false), terminal)) {
                written.add(target.getKey().toString());
            } else {
                whole = false;
            }
        }
        F printed = formats.get(STANDARD);
        if (printed != null) {
            terminal.print(out -> pen.write(printed, out, terminal.colour()));
        }
        if (!written.isEmpty()) {
            terminal.say(headline + ". The report is in " + String.join(", ", written) + ".");
        }
        return whole;
    }

    /** One file that cannot be written must not cost the others. */
    static boolean save(Path file, Terminal.Text text, Terminal terminal, OpenOption... options) {
        try (var out = new BufferedWriter(
                new OutputStreamWriter(Files.newOutputStream(file, options), StandardCharsets.UTF_8))) {
            text.writeTo(out);
            return true;
        } catch (IOException e) {
            terminal.error(file + " could not be written: " + Terminal.cause(e));
            return false;
        }
    }
}
