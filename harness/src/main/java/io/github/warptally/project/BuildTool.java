package io.github.warptally.project;

import java.io.IOException;
import java.nio.file.Path;

/** A build tool, at work on one tree. */
interface BuildTool {
    /** Builds no more than the benchmarks need, and finds them. */
    Benchmarks buildBenchmarks() throws IOException, InterruptedException;

    /** For a user who names the jar or the class path, but no command. */
    void buildAll() throws IOException, InterruptedException;

    /** For a jar that the user's own command or {@link #buildAll} has made. */
    Benchmarks describe(Path jar) throws IOException, InterruptedException;
}
