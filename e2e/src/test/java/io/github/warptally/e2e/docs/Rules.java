package io.github.warptally.e2e.docs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says which of the manual's commands are run. A command that no rule knows is an error, and is never run. */
final class Rules {
    private record Exemption(String pattern, String reason) {}

    private static final List<Exemption> EXEMPTIONS = List.of(
            new Exemption("^# Needs ", "Its first line says what it needs."),
            new Exemption("-prof \"?gpu-|doctor --scan|gpu-tests|libraries\\.jar", "It needs a GPU."),
            new Exemption("^sudo ", "It needs root."),
            new Exemption("\\b(sbatch|srun) |\n#SBATCH ", "It needs a Slurm cluster."),
            new Exemption("^((mvn|gradle|sbt) |scripts/)|warptally (gate|bisect) ", "It starts a build."),
            new Exemption("warptally comment ", "It posts to GitHub."),
            new Exemption("Replay DATA", "It needs a corpus of measured forks."));

    private static final Pattern RUN = Pattern.compile("((source <\\()?(\\./)?warptally|java) .*");

    private Rules() {}

    static boolean needsPapi(String command) {
        return command.contains("events=");
    }

    /** Empty if the command is to be run. */
    static Optional<String> whyNotRun(String command) {
        Optional<String> reason = EXEMPTIONS.stream()
                .filter(rule -> Pattern.compile(rule.pattern()).matcher(command).find())
                .map(Exemption::reason)
                .findFirst();
        if (reason.isEmpty() && !RUN.matcher(command).matches()) {
            throw new AssertionError("No rule in " + Rules.class.getName() + " knows this command: " + command);
        }
        return reason;
    }
}
