package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Stands in for JMH's main class in a benchmark jar's own JVM. JMH's command line cannot name a parameter's value that
 * holds a comma, and does not notice when its parent is killed.
 *
 * <p>This class file is copied there alone, so it has no nested classes and uses only JMH.
 */
public final class ForkLauncher {
    /** JMH would not start, so the benchmark is not to blame. */
    static final int REFUSED = 3;

    /** In place of a benchmark, this asks for the list of them. */
    static final String LIST = "--list";

    private static final int ORPHANED = 4;

    private ForkLauncher() {}

    /**
     * Takes the file to write, a line of the list, whether this is its first fork, whether other JMHs may run beside it,
     * and JMH's options.
     */
    public static void main(String[] args) throws IOException, RunnerException {
        Runtime.getRuntime().addShutdownHook(new Thread(ForkLauncher::killForks));
        Thread watcher = Thread.ofPlatform().daemon().start(ForkLauncher::exitWithParent);
        // A thread that is blocked in a read holds up the JVM's exit for 300 ms.
        Runtime.getRuntime().addShutdownHook(new Thread(watcher::interrupt));
        if (Boolean.parseBoolean(args[3])) {
            System.setProperty("jmh.ignoreLock", "true");
        }
        try {
            var options = new CommandLineOptions(Arrays.copyOfRange(args, 4, args.length));
            if (args[1].equals(LIST)) {
                Files.write(Path.of(args[0]), list(options));
            } else {
                new Runner(oneFork(options, args[1], Boolean.parseBoolean(args[2]))
                                .result(args[0])
                                .build())
                        .run();
            }
        } catch (CommandLineOptionException | RunnerException e) {
            if (e.getCause() instanceof BenchmarkException) {
                System.exit(1);
            }
            System.err.println((e instanceof ProfilersFailedException ? requireNonNull(e.getCause()) : e).getMessage());
            System.exit(REFUSED);
        }
        System.exit(0);
    }

    /** The parent holds our input open and writes nothing, so its end is the parent's, however that came. */
    private static void exitWithParent() {
        try (var input = new FileInputStream(FileDescriptor.in)) {
            input.getChannel().read(ByteBuffer.allocate(1));
        } catch (ClosedByInterruptException e) {
            return;
        } catch (IOException e) {
            // A broken pipe means the same.
        }
        System.exit(ORPHANED);
    }

    private static void killForks() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    /** A line for each benchmark, mode and set of parameters, with its words separated by spaces and URL-encoded. */
    private static Set<String> list(CommandLineOptions options) throws RunnerException {
        Set<String> lines = new LinkedHashSet<>();
        var silence = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        for (BenchmarkListEntry entry :
                BenchmarkList.defaultList().find(silence, options.getIncludes(), options.getExcludes())) {
            Collection<Mode> modes =
                    options.getBenchModes().isEmpty() ? List.of(entry.getMode()) : options.getBenchModes();
            List<String> cases = (modes.contains(Mode.All) ? Stream.of(Mode.values()) : modes.stream())
                    .filter(mode -> mode != Mode.All)
                    .map(mode -> encode(entry.getUsername()) + " " + mode.shortLabel())
                    .toList();
            for (Map.Entry<String, String[]> param :
                    entry.getParams().orElse(Map.of()).entrySet()) {
                Collection<String> values = options.getParameter(param.getKey()).orElse(List.of(param.getValue()));
                if (values.isEmpty()) {
                    throw new RunnerException(
                            entry.getUsername() + " has no value for " + param.getKey() + ". Give one with -p.");
                }
                cases = cases.stream()
                        .flatMap(line ->
                                values.stream().map(value -> line + " " + encode(param.getKey()) + " " + encode(value)))
                        .toList();
            }
            lines.addAll(cases);
        }
        return lines;
    }

    private static ChainedOptionsBuilder oneFork(CommandLineOptions options, String line, boolean first) {
        List<String> words = words(line);
        // The user's patterns stay in force, so all else has to be excluded.
        ChainedOptionsBuilder fork = new OptionsBuilder()
                .parent(options)
                .exclude("^(?!" + Pattern.quote(words.get(0)) + "$)")
                .mode(Mode.deepValueOf(words.get(1)))
                .forks(1)
                .shouldFailOnError(true)
                .resultFormat(ResultFormatType.JSON);
        for (int i = 2; i < words.size(); i += 2) {
            fork.param(words.get(i), words.get(i + 1));
        }
        return first ? fork : fork.warmupForks(0);
    }

    private static String encode(String word) {
        return URLEncoder.encode(word, StandardCharsets.UTF_8);
    }

    /** A line's benchmark and mode, and then its parameters' names and values in turn. */
    static List<String> words(String line) {
        return Stream.of(line.split(" ", -1))
                .map(word -> URLDecoder.decode(word, StandardCharsets.UTF_8))
                .toList();
    }
}
