package io.github.warptally.result;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Tells two versions of a file apart as a jar's index does, and far sooner than a digest would. */
public final class FileChecksum {
    private FileChecksum() {}

    /** The size and the CRC, with a space between them. */
    public static String of(Path file) throws IOException {
        try (var bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            long size = bytes.transferTo(OutputStream.nullOutputStream());
            return size + " " + bytes.getChecksum().getValue();
        }
    }
}
