package io.github.warptally.host;

import io.github.warptally.host.Protocol.Reply;
import io.github.warptally.host.Protocol.Request;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Utils;

/** Hosts one build's JMH for a whole {@code ab}, and runs one fork at each request. */
public final class ForkServer {
    private final PrintStream out = System.out;
    private final String token;
    private long iterationStart;

    private ForkServer(String token) {
        this.token = token;
    }

    /** Takes the token that starts each reply. */
    public static void main(String[] args) throws InterruptedException {
        if (System.getenv(Protocol.IGNORE_LOCK) != null) {
            System.setProperty("jmh.ignoreLock", "true");
        }
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        ParentWatch.start(requests::add);
        ForkServer server = new ForkServer(args[0]);
        try {
            while (true) {
                server.say(server.serve(Protocol.words(requests.take())).name());
            }
        } catch (IOException | RuntimeException | Error e) {
            e.printStackTrace();
            // A profiler's threads could keep the JVM alive.
            System.exit(1);
        }
    }

    private void say(String reply) {
        out.println("\n" + token + " " + reply);
    }

    private Reply serve(List<String> words) throws IOException {
        try {
            return Request.valueOf(words.get(0)) == Request.LIST
                    ? list(words.get(1), Integer.parseInt(words.get(2)), options(words, 3))
                    : fork(words.get(1), Protocol.words(words.get(2)), Protocol.words(words.get(3)), options(words, 4));
        } catch (ProfilersFailedException e) {
            PlainRun.printReason(e);
            return Reply.PROFILER_REFUSED;
        } catch (CommandLineOptionException | RunnerException e) {
            if (e.getCause() instanceof BenchmarkException) {
                return Reply.CRASHED;
            }
            out.println(e.getMessage());
            return Reply.REFUSED;
        }
    }

    private static Options options(List<String> words, int from) throws CommandLineOptionException {
        return new CommandLineOptions(words.subList(from, words.size()).toArray(new String[0]));
    }

    /** The first line names the JVM. */
    private static Reply list(String file, int otherClassVersion, Options options) throws IOException {
        Benchmarks benchmarks = new Benchmarks(options);
        if (benchmarks.needJavaOf(otherClassVersion)) {
            return Reply.CLASSES_TOO_NEW;
        }
        List<String> jvm = new ArrayList<>();
        for (String property : new String[] {"version", "vm.name", "vm.version", "home"}) {
            jvm.add(System.getProperty("java." + property));
        }
        List<String> lines = new ArrayList<>(benchmarks.lines());
        lines.add(0, Protocol.line(jvm));
        Files.write(Paths.get(file), lines);
        return Reply.DONE;
    }

    /** JMH's command line could not name a parameter's value that holds a comma. */
    private Reply fork(String file, List<String> benchmark, List<String> jvmOptions, Options given)
            throws IOException, RunnerException {
        // The user's patterns stay in force, so all else has to be excluded.
        ChainedOptionsBuilder fork = new ForkOptions(given)
                .exclude("^(?!" + Pattern.quote(benchmark.get(0)) + "$)")
                .mode(Mode.deepValueOf(benchmark.get(1)))
                .forks(1)
                .shouldFailOnError(true)
                .resultFormat(ResultFormatType.JSON)
                .result(file);
        for (int i = 2; i < benchmark.size(); i += 2) {
            fork.param(benchmark.get(i), benchmark.get(i + 1));
        }
        if (given.getJvm().hasValue() && isThisJvm(given.getJvm().get())) {
            // Under any other name, JMH would start it twice more for each fork, to ask for its version.
            fork.jvm(Utils.getCurrentJvm());
        }
        if (!jvmOptions.isEmpty()) {
            List<String> appended = new ArrayList<>(new Benchmarks(fork.build()).appendedJvmOptions());
            appended.addAll(jvmOptions);
            fork.jvmArgsAppend(appended.toArray(new String[0]));
        }
        new Runner(fork.build(), reportingIterations(given.verbosity().orElse(VerboseMode.NORMAL))).run();
        return Reply.DONE;
    }

    /** Java 8's JDK has a second launcher, above its JRE. */
    private static boolean isThisJvm(String java) throws IOException {
        Path real = new File(java).getCanonicalFile().toPath();
        Path home = Paths.get(System.getProperty("java.home")).toRealPath();
        return real.equals(home.resolve("bin/java"))
                || (home.endsWith("jre") && real.equals(home.resolveSibling("bin/java")));
    }

    /** JMH's result has neither the warm-up's scores nor how long an iteration really took. */
    private OutputFormat reportingIterations(VerboseMode verbosity) {
        OutputFormat text = OutputFormatFactory.createFormatInstance(out, verbosity);
        InvocationHandler handler = (proxy, method, arguments) -> {
            Object result = method.invoke(text, arguments);
            if (method.getName().equals("iteration")) {
                iterationStart = System.nanoTime();
            } else if (method.getName().equals("iterationResult")) {
                IterationParams phase = (IterationParams) arguments[1];
                double score =
                        ((IterationResult) arguments[3]).getPrimaryResult().getScore();
                say(Reply.ITERATION + " " + score + " " + (System.nanoTime() - iterationStart) + " "
                        + (phase.getType() == IterationType.WARMUP && (int) arguments[2] < phase.getCount()));
            }
            return result;
        };
        return (OutputFormat) Proxy.newProxyInstance(
                OutputFormat.class.getClassLoader(), new Class<?>[] {OutputFormat.class}, handler);
    }
}
