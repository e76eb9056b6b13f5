package io.github.warptally.cli;

import io.github.warptally.report.wording.PlainText;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;

/** Standard output for the report, standard error for all else, and the environment. */
record Terminal(Writer out, PrintWriter err, boolean colour, Map<String, String> environment) {
    interface Text {
        void writeTo(Writer out) throws IOException;
    }

    static Terminal standard() {
        return new Terminal(
                // System.out would hide a full disk.
                new BufferedWriter(
                        new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8),
                        1 << 16),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                Optional.ofNullable(System.console())
                                .filter(Console::isTerminal)
                                .isPresent()
                        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                        && !"dumb".equals(System.getenv("TERM")),
                System.getenv());
    }

    void print(Text text) throws IOException {
        try {
            text.writeTo(out);
            out.flush();
        } catch (IOException e) {
            // A reader such as head has seen enough, and the verdict stands.
            if (!"Broken pipe".equals(e.getMessage())) {
                throw e;
            }
        }
    }

    void say(String message) {
        err.println(PlainText.harmless(message));
    }

    /** The messages of some hold only the file's name. */
    static String cause(Exception failure) {
        return switch (failure) {
            case AccessDeniedException e -> e.getFile() + ": Permission is denied.";
            case NoSuchFileException e -> e.getFile() + ": There is no such file or folder.";
            default -> String.valueOf(failure.getMessage());
        };
    }

    void error(String message) {
        message.lines().forEach(line -> say("warptally: " + line));
    }
}
