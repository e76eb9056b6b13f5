package io.github.warptally.cli;

import static java.util.Objects.requireNonNull;

import io.github.warptally.bisect.Comparer;
import io.github.warptally.bisect.MeasuredTrials;
import io.github.warptally.bisect.Symptom;
import io.github.warptally.compare.Report;
import io.github.warptally.project.Bisection;
import io.github.warptally.project.Builder;
import io.github.warptally.project.Commit;
import io.github.warptally.project.Recipe;
import io.github.warptally.project.Repository;
import io.github.warptally.report.Format;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Finds the commit that made a benchmark slower. */
@Command(
        customSynopsis = "warptally bisect GOOD BAD [OPTIONS] [-- JMH-OPTIONS]",
        description = "Find the first slow commit between two, and compare it with its parent.",
        footer = "%nExits with 0 if it found and confirmed one commit, and with 2 otherwise. After an interruption, the"
                + " same command resumes.")
final class BisectCommand extends CommitsCommand {
    private static final int MOST_FILES = 10;
    private static final int NAME_DIGITS = 12;

    @Option(
            names = "--reports",
            paramLabel = "DIR",
            description = "Where the reports, the builds' logs and the forks go (default: ${DEFAULT-VALUE}).")
    Path reports = Path.of("warptally-bisect");

    BisectCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    Path reports() {
        return reports;
    }

    @Override
    int run(List<String> operands, List<String> jmhOptions) throws IOException, InterruptedException {
        if (operands.size() != 2 || ab.shard != null || ab.failFast) {
            throw new InputException(
                    "bisect takes a good and a bad commit, and neither --shard nor --fail-fast. JMH's options go after --.");
        }
        Recipe recipe = building.recipe();
        Repository repository = Repository.around(building.directory);
        Commit good = repository.commit("The good commit", operands.getFirst());
        Commit bad = repository.commit("The bad commit", operands.getLast());
        var bisection = new Bisection(repository, good, bad);
        // Today's rules hold for every commit. They accept nothing, and may name benchmarks that came later.
        Path today = repository.workingTree().buildFolder();
        gates.readPolicies(today, today);
        gates.partialSuite = true;
        try (var builder = new Builder(repository, recipe, terminal.environment(), terminal::say)) {
            Path forks = requireNonNull(ab.out);
            var comparer = new CommitComparer(this, builder, forks);
            Report whole = comparer.compare(good, bad, jmhOptions, Comparer.Step.ENDS, 1);
            Symptom symptom = Symptom.worstOf(whole).orElse(null);
            if (symptom == null) {
                return fail(
                        whole,
                        good,
                        bad,
                        "No benchmark is proven to be slower in " + bad + " than in " + good
                                + ", so there is nothing to find.");
            }
            terminal.say("Following " + symptom + ".");
            // The symptom's figure changes whenever the two ends had to be measured anew.
            String search =
                    Sha256.of(List.of(good, bad, recipe, jmhOptions, symptom).toString());
            Path journal = forks.resolve("marks-" + search.substring(0, NAME_DIGITS) + ".txt");
            var trials = new MeasuredTrials(comparer, good, bad, symptom, jmhOptions, journal, terminal::say);
            Bisection.Finding finding = bisection.run(trials);
            output.notes.addAll(symptom.notes());
            return tell(finding, trials.lastConfirmation().orElse(whole), repository);
        }
    }

    private int tell(Bisection.Finding finding, Report comparison, Repository repository)
            throws IOException, InterruptedException {
        Commit slow = finding.slow();
        if (!finding.confirmed()) {
            return fail(
                    comparison,
                    finding.before(),
                    slow,
                    "The search ended at " + slow + ", but " + Bisection.ATTEMPTS
                            + " attempts did not prove a commit slower than the one before it. The slowdown may be spread"
                            + " over several commits, or the machine too noisy. Try a lower --threshold or more --max-forks.");
        }
        if (!finding.untestable().isEmpty()) {
            return fail(
                    comparison,
                    finding.before(),
                    slow,
                    "The first slow commit is " + slow
                            + " or one of these, which could not be built or measured: "
                            + finding.untestable().stream()
                                    .map(Commit::toString)
                                    .collect(Collectors.joining(", ")) + ".");
        }
        String answer = "The first slow commit is " + slow.hash() + " (" + slow.subject() + ").";
        List<String> files = repository.changedFiles(finding.before(), slow);
        output.notes.addAll(
                0,
                List.of(
                        answer,
                        "It changes " + (files.isEmpty() ? "no file" : "")
                                + files.stream().limit(MOST_FILES).collect(Collectors.joining(", "))
                                + (files.size() > MOST_FILES
                                        ? " and " + (files.size() - MOST_FILES) + " more."
                                        : ".")));
        int status = deliver(comparison, finding.before(), slow);
        // For a script, the last line of the text.
        if (output.format == null || output.format == Format.TEXT) {
            terminal.print(out -> out.write("\n" + slow.hash() + "\n"));
        } else {
            terminal.say(answer);
        }
        return status == Warptally.REGRESSION ? Warptally.PASSED : Warptally.NO_VERDICT;
    }

    private int fail(Report comparison, Commit before, Commit after, String why) throws IOException {
        output.notes.addFirst(why);
        deliver(comparison, before, after);
        terminal.error(why);
        return Warptally.NO_VERDICT;
    }

    private int deliver(Report comparison, Commit before, Commit after) throws IOException {
        return output.deliver(comparison.withCommits(before.shortHash(), after.shortHash()), terminal);
    }
}
