package io.github.warptally.ffi;

import io.github.warptally.bindings.linux.LinuxH;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;

/** Java can use a named pipe, but cannot make one. */
public final class NamedPipe {
    private static final int OWNER_READS_AND_WRITES = 0600;

    private NamedPipe() {}

    public static File make(String path) throws IOException {
        try (var arena = Arena.ofConfined()) {
            if (LinuxH.mkfifo(arena.allocateFrom(path), OWNER_READS_AND_WRITES) != 0) {
                throw new IOException(
                        "Cannot make the named pipe " + path + ". Name another folder with -Djava.io.tmpdir.");
            }
        }
        return new File(path);
    }
}
