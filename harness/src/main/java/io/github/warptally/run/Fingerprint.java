package io.github.warptally.run;

import io.github.warptally.launch.OwnClasses;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Digests of all that an experiment's forks run.
 *
 * @param builds one for each
 * @param options of what the user asked of JMH and of the pacing, which shards must agree in
 * @param tooling of warptally, the profiler that it chose and the environment
 */
record Fingerprint(List<String> builds, String options, String tooling) {
    /** They reach the forks, and change what a JVM does or loads. */
    private static final List<String> VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "LD_LIBRARY_PATH", "LD_PRELOAD");

    static Fingerprint of(Experiment experiment, Ab.Settings settings) throws IOException {
        List<String> builds = new ArrayList<>();
        for (Build build : experiment.builds()) {
            builds.add(build.digest());
        }
        return new Fingerprint(
                builds,
                digest(Stream.of(experiment.jmhOptions().words(), settings.asAnnotated())),
                digest(Stream.concat(
                        Stream.of(OwnClasses.digest(), settings.profiler()),
                        VARIABLES.stream().map(System::getenv))));
    }

    private static String digest(Stream<?> parts) {
        return Sha256.of(parts.map(String::valueOf).reduce("", (all, next) -> all + "\0" + next));
    }

    String withoutJvm() {
        return digest(Stream.of(builds, options, tooling));
    }

    Workspace.Identity identity(Experiment experiment, Hosts.Jvm jvm) {
        List<String> targets = experiment.builds().stream()
                .map(build -> build.classPath().entries().toString())
                .toList();
        List<String> folders = experiment.builds().stream()
                .map(build -> build.tree() == null ? build.workingFolder().toString() : "")
                .toList();
        return new Workspace.Identity(
                digest(Stream.of(targets, options)), digest(Stream.of(withoutJvm(), jvm.name(), jvm.home(), folders)));
    }

    boolean identical(Experiment experiment) throws IOException {
        return builds.getFirst().equals(builds.getLast())
                && !Surroundings.differ(
                        experiment.builds().getFirst(), experiment.builds().getLast());
    }
}
