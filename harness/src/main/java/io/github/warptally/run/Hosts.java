package io.github.warptally.run;

import static java.util.Objects.requireNonNull;

import io.github.warptally.host.Protocol;
import io.github.warptally.host.Protocol.Reply;
import io.github.warptally.launch.JmhHost;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.launch.Launcher;
import io.github.warptally.launch.Transcript;
import io.github.warptally.relay.host.RecorderJava;
import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One JMH host for each build of an experiment, all on one Java. */
final class Hosts implements AutoCloseable {
    /** The folder for what JMH's own profilers record. */
    static final String PROFILES = "profiles";

    /** What a host says of the JVM that it runs on. */
    record Jvm(int feature, String name, String home) {
        static Jvm parse(String line) {
            List<String> words = Protocol.words(line);
            return new Jvm(
                    RecorderJava.feature(words.get(0)),
                    "JDK " + words.get(0) + ", " + words.get(1) + " " + words.get(2),
                    words.get(3));
        }
    }

    /** A job with the lengths that JMH would give it. */
    record Listed(Job job, Lengths lengths, boolean timed) {}

    /** What the builds hold, base's first, and the JVM that runs it. */
    record Catalogue(Jvm jvm, List<Listed> benchmarks) {}

    /** A fork that has ended. Its result is a draft in the scratch folder. */
    record Fork(Transcript transcript, Path draft, Path log) {}

    private record Side(Build build, JmhHost host, String stamp) {}

    private final Experiment experiment;
    private final Workspace workspace;
    private final Map<String, Side> sides = new LinkedHashMap<>();
    private Launcher launcher;

    Hosts(Experiment experiment, Workspace workspace, Launcher launcher) {
        this.experiment = experiment;
        this.workspace = workspace;
        this.launcher = launcher;
    }

    Launcher launcher() {
        return launcher;
    }

    /** Starts the hosts, side by side since nothing is measured yet. */
    Catalogue start() throws IOException, InterruptedException {
        Map<Side, Transcript> answers = new LinkedHashMap<>();
        for (Build build : experiment.builds()) {
            String identity = workspace.folder().toRealPath() + "/" + build.side();
            Launcher.clear(identity);
            var side = new Side(
                    build,
                    new JmhHost(launcher, build.classPath(), build.workingFolder(), identity),
                    build.classPath().stamp());
            sides.put(build.side(), side);
            answers.put(side, side.host.list(listFile(build), experiment.optionsOf(build), true));
        }
        for (Side side : answers.keySet()) {
            side.host.await(Long.MAX_VALUE);
        }
        if (answers.values().stream().anyMatch(answer -> answer.reply() == Reply.CLASSES_TOO_NEW)) {
            close();
            launcher = launcher.on(launcher.java().replacement());
            return start();
        }
        List<Listed> benchmarks = new ArrayList<>();
        for (Map.Entry<Side, Transcript> answer : answers.entrySet()) {
            benchmarks.addAll(listed(answer.getKey().build, answer.getValue()));
        }
        return new Catalogue(
                Jvm.parse(Files.readAllLines(listFile(experiment.builds().getLast()))
                        .getFirst()),
                benchmarks);
    }

    /** All that a build has, whatever the options select. */
    List<Job> unfiltered(String name) throws IOException, InterruptedException {
        Side side = side(name);
        Transcript answer = side.host.list(listFile(side.build), JmhOptions.of(List.of()), false);
        side.host.await(Long.MAX_VALUE);
        return listed(side.build, answer).stream().map(Listed::job).toList();
    }

    private List<Listed> listed(Build build, Transcript answer) throws IOException {
        if (answer.reply() != Reply.DONE) {
            throw refusal(build.side(), answer);
        }
        List<String> lines = Files.readAllLines(listFile(build));
        return IntStream.range(1, lines.size())
                .mapToObj(number -> listed(build, number, Protocol.words(lines.get(number))))
                .toList();
    }

    private Path listFile(Build build) {
        return workspace.scratch().resolve(build.side() + ".list");
    }

    private static Listed listed(Build build, int number, List<String> words) {
        return new Listed(
                Job.of(build.side(), number, words.getFirst()),
                Lengths.parse(String.join(" ", words.subList(1, 5))),
                !Boolean.parseBoolean(words.get(5)));
    }

    JmhOptions optionsOf(Job job) {
        return experiment.optionsOf(side(job.side()).build);
    }

    private Side side(String name) {
        return requireNonNull(sides.get(name));
    }

    /** Runs one fork under a name that no other has. Empty if the time ran out. */
    Optional<Fork> fork(Job job, String name, JmhOptions options, List<String> jvmOptions, Duration limit)
            throws IOException, InterruptedException {
        Side side = side(job.side());
        Path draft = workspace.scratch().resolve(name + ".json");
        Transcript transcript = side.host.fork(
                draft, job.line(), options.recordingIn(workspace.folder().resolve(PROFILES), name), jvmOptions);
        boolean inTime = side.host.await(limit.toNanos());
        Path log = Files.write(workspace.log(name), transcript.lines());
        // Forks of two different builds must not be taken for one side.
        if (!side.build.classPath().stamp().equals(side.stamp)) {
            throw new InputException(
                    side.build.classPath() + " changed during the run. Copy it to where no build replaces it.");
        }
        return inTime ? Optional.of(new Fork(transcript, draft, log)) : Optional.empty();
    }

    InputException refusal(String side, Transcript transcript) {
        return new InputException(
                "JMH would not run " + side(side).build.classPath() + ": " + String.join("\n", transcript.refusal()));
    }

    @Override
    public void close() {
        sides.values().parallelStream().forEach(side -> side.host.close());
    }
}
