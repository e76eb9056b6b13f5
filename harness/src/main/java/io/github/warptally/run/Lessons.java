package io.github.warptally.run;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.launch.BenchmarkJava;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.launch.OwnClasses;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The samples' jar, which the build leaves beside the command's. Its runs leave no files. */
public record Lessons(Path jar) {
    public static Lessons besideTheCommand() {
        Path own = OwnClasses.sourceOf(Lessons.class);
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
        return inScratch(options, progress, Ab::judge);
    }

    /** One fork of the one benchmark that the options pick. Throws if it fails. */
    public Measurement once(List<String> options) throws IOException, InterruptedException {
        Ending ending = inScratch(options, _ -> {}, Ab::firstFork);
        if (ending instanceof Ending.Finished fork) {
            return fork.result();
        }
        throw new InputException("The lesson crashed: " + ((Ending.Crashed) ending).cause());
    }

    private <T> T inScratch(List<String> words, Consumer<String> progress, Ab.Use<T> use)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("warptally");
        try {
            JmhOptions options = JmhOptions.of(words);
            var settings = new Ab.Settings(
                    new Rules(0.01, Map.of()),
                    new StoppingRule(StoppingRule.USUAL_FEWEST, StoppingRule.USUAL_FEWEST),
                    new Axis("variant", null),
                    null,
                    null,
                    false,
                    true,
                    BenchmarkJava.of(options, Map.of()),
                    null,
                    new Ab.Storage(folder, false, List.of()));
            Build lessons = Build.inTree(Ab.VARIANTS, List.of(jar), Path.of(""), "", List.of());
            return Ab.with(new Experiment(List.of(lessons), options), settings, progress, use);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
