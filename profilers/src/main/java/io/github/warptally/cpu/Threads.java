package io.github.warptally.cpu;

import io.github.warptally.ffi.ToolkitSearch;
import java.nio.file.Path;
import java.util.List;

/** Whose work a meter counts. */
sealed interface Threads {
    /** The thread that opens the meter. */
    record Own() implements Threads {}

    record One(int process, int thread) implements Threads {}

    /** All that a JVM's main thread goes on to start, and that those start in turn. The JVM's own threads are older. */
    record Application(int process, int mainThread) implements Threads {}

    record All(int process) implements Threads {}

    Threads OWN = new Own();

    /** Those that the process has now. */
    static List<Integer> of(int process) {
        return ToolkitSearch.glob(Path.of("/proc/" + process + "/task"), "*")
                .map(task -> Integer.parseInt(task.getFileName().toString()))
                .toList();
    }
}
