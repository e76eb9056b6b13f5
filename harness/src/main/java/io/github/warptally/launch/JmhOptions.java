package io.github.warptally.launch;

import io.github.warptally.result.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** JMH's command line, split into its options so that single ones can be replaced. JMH refuses most if they come twice. */
public final class JmhOptions {
    /** The name has no dash, and is empty for a pattern of benchmarks. */
    private record Option(String name, String value, List<String> words) {
        static Option of(String name, String value) {
            return new Option(name, value, List.of("-" + name, value));
        }

        /** Options that are equal in this cannot both hold. */
        String slot() {
            return switch (name) {
                case "p" -> "p " + value.split("=", 2)[0];
                case PROFILER -> "prof " + value.split(":", 2)[0];
                case "e" -> "e " + value;
                default -> name;
            };
        }
    }

    private static final String PROFILER = "prof";
    private static final String JVM = "jvm";
    private static final List<String> NAMES = List.of(("e f h i l o p r t v w bm bs gc lp rf si tg to tu wf wi wm foe"
                    + " jvm lrf opi rff wbs wmb prof lprof jvmArgs jvmArgsAppend jvmArgsPrepend")
            .split(" "));
    private static final Set<String> FLAGS = Set.of("h", "l", "lp", "lprof", "lrf");
    private static final Pattern OWN_PROFILER = Pattern.compile(
            "(gpu-counters|gpu-kernels|gpu-hotspots|cpu-counters|io\\.github\\.warptally\\.[\\w.]+)(:.*)?");
    private static final Pattern RECORDING_PROFILER =
            Pattern.compile("jfr|async|org\\.openjdk\\.jmh\\.profile\\.(JavaFlightRecorder|Async)Profiler");

    private final List<Option> options;

    private JmhOptions(List<Option> options) {
        this.options = options;
    }

    public static JmhOptions of(List<String> words) {
        List<Option> options = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            options.add(word.matches("--?[a-z](?s).*") ? option(word, rest) : new Option("", word, List.of(word)));
        }
        return new JmhOptions(options);
    }

    /** JMH also takes "-f=1", "-f1" and the start of a name. */
    private static Option option(String word, Iterator<String> rest) {
        String text = word.substring(word.startsWith("--") ? 2 : 1);
        String[] parts = text.split("=", 2);
        Optional<String> name =
                NAMES.stream().filter(known -> known.startsWith(parts[0])).findFirst();
        if (name.isEmpty()) {
            return new Option(text.substring(0, 1), text.substring(1), List.of(word));
        }
        if (parts.length == 2 || FLAGS.contains(name.get()) || !rest.hasNext()) {
            return new Option(name.get(), parts.length == 2 ? parts[1] : "", List.of(word));
        }
        String value = rest.next();
        return new Option(name.get(), value, List.of(word, value));
    }

    public List<String> words() {
        return options.stream().flatMap(option -> option.words.stream()).toList();
    }

    /** Throws if JMH would refuse them. */
    public CommandLineOptions parsed() {
        try {
            return new CommandLineOptions(words().toArray(String[]::new));
        } catch (CommandLineOptionException e) {
            throw new InputException("JMH's options: " + e.getMessage());
        }
    }

    /** These, and those of the defaults that they do not replace. */
    public JmhOptions over(JmhOptions defaults) {
        Set<String> taken = options.stream().map(Option::slot).collect(Collectors.toSet());
        return new JmhOptions(Stream.concat(
                        defaults.options.stream().filter(one -> !taken.contains(one.slot())), options.stream())
                .toList());
    }

    public JmhOptions with(String name, Object value) {
        return new JmhOptions(List.of(Option.of(name, value.toString()))).over(this);
    }

    public JmhOptions withProfiler(String profiler) {
        return with(PROFILER, profiler);
    }

    public JmhOptions withOnlyProfilers(List<String> profilers) {
        return new JmhOptions(Stream.concat(
                        profilers.stream().map(profiler -> Option.of(PROFILER, profiler)),
                        options.stream().filter(one -> !one.name.equals(PROFILER)))
                .toList());
    }

    public List<String> profilers() {
        return values(PROFILER).toList();
    }

    public boolean has(String... names) {
        return Stream.of(names).flatMap(this::values).findAny().isPresent();
    }

    private Stream<String> values(String name) {
        return options.stream().filter(one -> one.name.equals(name)).map(Option::value);
    }

    public Optional<String> jvm() {
        return values(JVM).findFirst();
    }

    JmhOptions withJvm(Path java) {
        return has(JVM) ? with(JVM, java) : this;
    }

    public boolean asksForHelp() {
        return has(FLAGS.toArray(String[]::new));
    }

    public boolean asksForNoFork() {
        return values("f").anyMatch("0"::equals);
    }

    public boolean namesOwnProfiler() {
        return values(PROFILER).anyMatch(OWN_PROFILER.asMatchPredicate());
    }

    public boolean countsGpu() {
        return values(PROFILER).anyMatch(value -> value.matches("(gpu-counters|[\\w.]+\\.GpuCountersProfiler)(:.*)?"));
    }

    /**
     * JMH's {@code jfr} and {@code async} name their files after the benchmark alone, so each fork needs a folder of its
     * own. It lies in their {@code dir=}, or else in {@code usual}.
     */
    public JmhOptions recordingIn(Path usual, String folder) {
        UnaryOperator<Option> redirect = option -> {
            String[] parts = option.value.split(":", 2);
            if (!option.name.equals(PROFILER)
                    || !RECORDING_PROFILER.matcher(parts[0]).matches()) {
                return option;
            }
            Path parent = usual;
            List<String> settings = new ArrayList<>();
            for (String setting : parts.length == 2 ? parts[1].split(";", 0) : new String[0]) {
                if (setting.startsWith("dir=")) {
                    parent = Path.of(setting.substring("dir=".length()));
                } else if (!setting.isEmpty()) {
                    settings.add(setting);
                }
            }
            settings.add("dir=" + parent.resolve(folder).toAbsolutePath());
            return Option.of(PROFILER, parts[0] + ":" + String.join(";", settings));
        };
        return new JmhOptions(options.stream().map(redirect).toList());
    }
}
