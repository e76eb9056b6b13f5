package io.github.warptally.e2e.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the recorder among a process's children. */
public final class Recorders {
    private static final String MAIN_CLASS = "recorder.Recorder";

    private Recorders() {}

    public static Optional<ProcessHandle> of(Process parent) {
        return parent.descendants().filter(Recorders::isOne).findFirst();
    }

    /** A child has its parent's command line until it starts its own program. */
    public static boolean isOne(ProcessHandle process) {
        return runs(process, MAIN_CLASS)
                && process.parent().filter(parent -> !runs(parent, MAIN_CLASS)).isPresent();
    }

    /** By its command line, of which the JDK's own call gives only the first page. */
    public static boolean runs(ProcessHandle process, String mainClass) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .contains(mainClass + "\0");
        } catch (IOException ended) {
            return false;
        }
    }
}
