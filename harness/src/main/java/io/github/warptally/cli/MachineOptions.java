package io.github.warptally.cli;

import io.github.warptally.machine.Machine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that the commands about this machine share. */
final class MachineOptions {
    enum Form {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "text or json (default: text).")
    Form form = Form.TEXT;

    @Option(names = "--cupti", paramLabel = "PATH", description = "As the profiler's cupti=.")
    @Nullable
    String cupti;

    @Option(names = "--papi", paramLabel = "PATH", description = "As the profilers' papi=.")
    @Nullable
    String papi;

    Machine machine() {
        return new Machine(cupti, papi);
    }
}
