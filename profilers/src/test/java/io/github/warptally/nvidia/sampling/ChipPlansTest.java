package io.github.warptally.nvidia.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.ffi.ToolkitSearch;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/**
 * Checks the plans of every chip against real copies of CUPTI, and {@code docs/chips.md} against the plans.
 * {@code -Dwarptally.test.cupti=A:B} names the copies; otherwise those on this machine are used.
 * {@code -Dwarptally.test.rewrite} writes their tables into the page.
 */
class ChipPlansTest {
    private static final Path PAGE = Path.of("../docs/chips.md");
    private static final String NAMED = System.getProperty("warptally.test.cupti");

    @Test
    void everyChipHasAOnePassPlanAndTheDocsListIt() throws Exception {
        List<Path> copies = NAMED == null
                ? ToolkitSearch.onThisMachine().find("cupti")
                : Stream.of(NAMED.split(":")).map(Path::of).toList();
        Assumptions.assumeFalse(copies.isEmpty(), "There is no CUPTI.");
        for (Path copy : copies) {
            String table = table(copy);
            assertThat(table).contains("TU104", "GA100", "GA102", "AD102", "GH100");
            String heading = table.lines().findFirst().orElseThrow();
            Matcher section =
                    Pattern.compile(Pattern.quote(heading) + "\n\n(\\|.*\n)*").matcher(Files.readString(PAGE));
            if (System.getProperty("warptally.test.rewrite") != null) {
                Files.writeString(PAGE, section.replaceFirst(Matcher.quoteReplacement(table)));
            } else if (section.find() || NAMED != null) {
                assertThat(Files.readString(PAGE)).contains(table);
            }
        }
    }

    private static String table(Path copy) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:-CreateCoredumpOnCrash",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ChipTable.class.getName(),
                        copy.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        // A failed check ends with status 1. CUPTI 13.2 crashes without a driver, and one before 12.6 has no host API.
        Assumptions.assumeFalse(
                NAMED == null && (process.waitFor() > 1 || output.startsWith("Version mismatch")),
                copy + " cannot plan on this machine.");
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
