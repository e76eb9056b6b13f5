package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code warptally} command. */
@Command(
        name = "warptally",
        versionProvider = Warptally.Release.class,
        description = "Hardware counters for JMH benchmarks, and verdicts on JMH's results.")
public final class Warptally {
    static final int PASSED = 0;
    static final int REGRESSION = 1;
    /** Anything that prevented a verdict. Picocli gives bad usage the same code. */
    static final int NO_VERDICT = 2;

    private static final List<String> COMMANDS = List.of(
            "demo",
            "doctor",
            "counters",
            "run",
            "report",
            "compare",
            "variants",
            "ab",
            "history",
            "gate",
            "bisect",
            "comment",
            "completion");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    /** From the jar's manifest. */
    static final class Release implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"warptally " + Warptally.class.getPackage().getImplementationVersion()};
        }
    }

    private Warptally() {}

    public static void main(String[] args) {
        System.exit(run(Terminal.standard(), args));
    }

    static int run(Terminal terminal, String... args) {
        try {
            return commandLine(terminal, args).execute(args);
        } catch (RuntimeException | Error e) {
            // Left to the JVM, it would exit with 1, which means a regression.
            return fail(terminal, e);
        }
    }

    /** Has the command that the arguments name, or else all. */
    static CommandLine commandLine(Terminal terminal, String... args) {
        // Picocli takes long to study a command and to set up converters that none of these needs.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        var commandLine = new CommandLine(new Warptally());
        for (String name : args.length > 0 && COMMANDS.contains(args[0]) ? List.of(args[0]) : COMMANDS) {
            commandLine.addSubcommand(name, command(name, terminal));
        }
        return configure(commandLine, terminal);
    }

    static CommandLine configure(CommandLine commandLine, Terminal terminal) {
        return commandLine
                .setOut(new PrintWriter(terminal.out(), true))
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((e, _, _) -> fail(terminal, e));
    }

    private static Object command(String name, Terminal terminal) {
        return switch (name) {
            case "demo" -> new Demo(terminal);
            case "doctor" -> new DoctorCommand(terminal);
            case "counters" -> new CountersCommand(terminal);
            case "run" -> new RunCommand(terminal);
            case "report" -> new ReportCommand(terminal);
            case "compare" -> new CompareCommand(terminal);
            case "variants" -> new VariantsCommand(terminal);
            case "history" -> new HistoryCommand(terminal);
            case "gate" -> new GateCommand(terminal);
            case "bisect" -> new BisectCommand(terminal);
            case "comment" -> new CommentCommand(terminal);
            case "completion" -> new CompletionCommand(terminal);
            default -> new AbCommand(terminal);
        };
    }

    private static int fail(Terminal terminal, Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        switch (cause) {
            case InputException e -> terminal.error(String.valueOf(e.getMessage()));
            case CounterException e -> terminal.error(e.getMessage());
            case IOException e -> terminal.error(Terminal.cause(e));
            case OutOfMemoryError _ ->
                terminal.error("Java ran out of memory. Give it more with JDK_JAVA_OPTIONS=-Xmx4g.");
            default -> {
                terminal.error("This is a fault in warptally. Please report it:");
                cause.printStackTrace(terminal.err());
            }
        }
        return NO_VERDICT;
    }
}
