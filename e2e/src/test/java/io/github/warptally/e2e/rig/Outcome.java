package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** What a process printed and left in its folder. */
public record Outcome(int status, String console, Path folder, double seconds) {
    private static final long LIMIT_MINUTES = 5;

    public static Outcome of(ProcessBuilder builder) {
        Path folder = builder.directory().toPath();
        Path log = folder.resolve("console.txt");
        try {
            long start = System.nanoTime();
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new AssertionError("The run hangs:\n" + Files.readString(log, StandardCharsets.ISO_8859_1));
            }
            return new Outcome(
                    process.exitValue(),
                    Files.readString(log, StandardCharsets.ISO_8859_1),
                    folder,
                    (System.nanoTime() - start) / 1e9);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** The results of a run that passed. There is at least one. */
    public List<Row> rows() {
        assertThat(status).as(console).isZero();
        assertThat(console).doesNotContain("<failure>", "<forked VM failed");
        List<Row> rows = json("jmh-result.json")
                .valueStream()
                .map(json -> new Row(json, console))
                .toList();
        assertThat(rows).as(console).isNotEmpty();
        return rows;
    }

    public Row row() {
        assertThat(rows()).hasSize(1);
        return rows().getFirst();
    }

    public JsonNode json(String file) {
        try {
            return new ObjectMapper().readTree(folder.resolve(file).toFile());
        } catch (JacksonException e) {
            throw new AssertionError(console, e);
        }
    }

    /** The side file's entry for the first benchmark. */
    public JsonNode side() {
        return json("jmh-result.json.warptally.json").get("benchmarks").get(0);
    }

    /** The run failed with these words and without a stack trace. */
    public void assertRefused(String... words) {
        assertThat(console).contains(words).doesNotContain("\tat ", "Exception");
        assertThat(status).isEqualTo(1);
    }

    public void assertRefusedAtOnce(String... words) {
        assertRefused(words);
        assertThat(console).doesNotContain("# Fork");
    }
}
