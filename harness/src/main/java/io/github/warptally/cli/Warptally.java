package io.github.warptally.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code warptally} command. */
@Command(name = "warptally", description = "Hardware counters for JMH benchmarks.", subcommands = Demo.class)
public final class Warptally {
    /** Anything that prevented a result. Picocli gives bad usage the same code. */
    static final int NO_RESULT = 2;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Warptally() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    private static CommandLine commandLine() {
        return new CommandLine(new Warptally())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((e, command, _) -> {
                    command.getErr().println("warptally: " + e.getMessage());
                    return NO_RESULT;
                });
    }
}
