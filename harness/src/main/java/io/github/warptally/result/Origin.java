package io.github.warptally.result;

import java.nio.file.Path;

/** A line of a file. */
public record Origin(Path file, long line) {
    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
