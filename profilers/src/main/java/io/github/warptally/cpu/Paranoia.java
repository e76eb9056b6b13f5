package io.github.warptally.cpu;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The kernel's setting of what ordinary users may count. */
final class Paranoia {
    static final int USER_MODE_ALLOWED = 2;
    static final int KERNEL_MODE_ALLOWED = 1;

    private Paranoia() {}

    /** The usual level where the kernel does not say. */
    static int level() {
        // Files.readString asks for one byte first, after which such a file has no more.
        try (Stream<String> lines = Files.lines(Path.of("/proc/sys/kernel/perf_event_paranoid"))) {
            return Integer.parseInt(lines.findFirst().orElseThrow().strip());
        } catch (IOException e) {
            return USER_MODE_ALLOWED;
        }
    }

    static String fix(int level) {
        return "Run 'sudo sysctl kernel.perf_event_paranoid=" + level + "', or pass sudo=true.";
    }
}
