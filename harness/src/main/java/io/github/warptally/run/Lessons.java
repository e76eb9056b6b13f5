package io.github.warptally.run;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The samples' jar, which the build leaves beside the command's. Its runs leave no files. */
public record Lessons(Path jar) {
    private interface Use<T> {
        T of(Experiment experiment, Path folder) throws IOException, InterruptedException;
    }

    public static Lessons besideTheCommand() {
        Path own = Path.of(URI.create(Lessons.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        return Stream.of(
                        own.resolveSibling("benchmarks.jar"),
                        own.resolve("../../../samples/target/benchmarks.jar").normalize())
                .filter(Files::isRegularFile)
                .findFirst()
                .map(Lessons::new)
                .orElseThrow(() -> new InputException(
                        "The lessons' benchmarks.jar is missing. Start with ./warptally, which builds it."));
    }

    /** Alternates the variants of the lesson that the options pick, with the fewest forks that can be judged well. */
    public Report rank(List<String> options, Consumer<String> progress) throws IOException, InterruptedException {
        var rule = new StoppingRule(StoppingRule.USUAL_FEWEST, StoppingRule.USUAL_FEWEST);
        return inScratch(
                options,
                (experiment, folder) -> Ab.run(
                        experiment,
                        new Ab.Settings(new Rules(0.01, Map.of()), rule, new Axis("variant", null), null, folder, null),
                        progress));
    }

    /** One fork of the one benchmark that the options pick. Throws if it fails. */
    public Measurement once(List<String> options) throws IOException, InterruptedException {
        return inScratch(options, (experiment, folder) -> {
            try (Workspace workspace = Workspace.open(folder, null, experiment);
                    var jmh = new JmhProcesses(workspace, options, false, () -> {})) {
                Ending ending =
                        jmh.fork(jmh.list(experiment.builds().getFirst()).getFirst(), 1, Long.MAX_VALUE);
                if (ending instanceof Ending.Finished(Measurement result)) {
                    return result;
                }
                throw new InputException("The lesson crashed: " + ((Ending.Crashed) ending).cause());
            }
        });
    }

    private <T> T inScratch(List<String> options, Use<T> use) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("warptally");
        try {
            return use.of(new Experiment(List.of(Build.of(Ab.VARIANTS, jar)), options), folder);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
