package io.github.warptally.result;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens one file and hands it to the reader of its format, which its name is not trusted to tell. */
final class ResultFile {
    static final long LARGEST_BYTES = 1L << 30;

    private static final int OPENING_CHARS = 8192;
    /** A log can start with a bracket too, as in "[info]". */
    private static final Pattern JSON = Pattern.compile("\\s*(\\{|\\[\\s*([]{\"<]|\\z))");

    private ResultFile() {}

    static Run read(Path file) {
        try (BufferedReader text = open(file)) {
            text.mark(OPENING_CHARS);
            char[] chars = new char[OPENING_CHARS];
            String opening = new String(chars, 0, Math.max(0, text.read(chars)));
            text.reset();
            if (opening.isEmpty()) {
                String interruption = file + ": The file is empty. JMH leaves it so when its run does not finish.";
                return new Run(List.of(), List.of(), List.of(), List.of(interruption));
            }
            if (opening.indexOf('\0') >= 0) {
                throw new InputException(new Origin(file, 1), "This is a binary file, not one of JMH's results.");
            }
            if (JSON.matcher(opening).lookingAt()) {
                return Run.of(JsonResults.read(text, file));
            }
            Optional<Character> separator = CsvResults.separator(opening);
            return separator.isPresent()
                    ? Run.of(CsvResults.read(text, separator.get(), file))
                    : TextResults.read(text, file);
        } catch (IOException e) {
            throw unreadable(file, e);
        } catch (UncheckedIOException e) {
            throw unreadable(file, requireNonNull(e.getCause()));
        }
    }

    static BufferedReader open(Path file) throws IOException {
        long size = Files.size(file);
        if (size > LARGEST_BYTES) {
            throw tooLarge(file);
        }
        // A pipe has no size to ask for.
        InputStream bytes = BoundedInputStream.builder()
                .setPath(file)
                .setMaxCount(LARGEST_BYTES + 1)
                .setOnMaxCount((_, _) -> {
                    throw tooLarge(file);
                })
                .get();
        // Despite its name, it reads any text by its byte order mark, and as UTF-8 without one.
        return new BufferedReader(
                XmlStreamReader.builder().setInputStream(bytes).get(),
                // ab leaves thousands of small files.
                size > 1 << 16 ? 1 << 16 : 2 * OPENING_CHARS);
    }

    private static InputException tooLarge(Path file) {
        return new InputException(file + ": It is over the limit of 1 GiB a file. Split it, and name the folder.");
    }

    static InputException unreadable(Path file, IOException e) {
        return new InputException(file + ": "
                + switch (e) {
                    case NoSuchFileException _ -> "There is no such file.";
                    case AccessDeniedException _ -> "Permission to read it is denied.";
                    default -> "It cannot be read: " + e.getMessage();
                });
    }
}
