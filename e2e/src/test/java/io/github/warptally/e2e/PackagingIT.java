package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jars and the launcher, as users get them. */
class PackagingIT {
    private static final Path ROOT = Jmh.TARGET.resolve("../..").normalize();

    @Test
    void theProfilersJarIsSmallAndHoldsOnlyOurClasses() throws IOException {
        Path file = ROOT.resolve("profilers/target/warptally-profilers.jar");
        assertThat(Files.size(file)).isLessThan(1_500_000);
        try (var jar = new JarFile(file.toFile())) {
            assertThat(jar.stream()
                            .map(entry -> entry.getName())
                            .filter(name -> name.endsWith(".class") && !name.startsWith("io/github/warptally/")))
                    .containsExactlyInAnyOrder(
                            "gpu-counters.class", "cpu-counters.class", "gpu-kernels.class", "gpu-hotspots.class");
        }
    }

    private static Outcome warptally(Path folder, String... arguments) {
        List<String> command = Stream.concat(Stream.of(ROOT.resolve("warptally").toString()), Stream.of(arguments))
                .toList();
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("CUDA_VISIBLE_DEVICES", "-1");
        return Outcome.of(builder);
    }

    @Test
    void theLauncherWorksThroughALinkWithSpacesWhereTheDefaultJavaIsOld(@TempDir Path folder) throws IOException {
        Path oldBin = Needs.oldJava().getParent();
        Path link = Files.createSymbolicLink(folder.resolve("a link"), ROOT.resolve("warptally"));
        var builder = new ProcessBuilder(link.toString(), "report", "no such.json").directory(folder.toFile());
        builder.environment().put("JAVA_HOME", oldBin.getParent().toString());
        builder.environment().merge("PATH", oldBin.toString(), (path, old) -> old + ":" + path);
        assertThat(Outcome.of(builder).console()).contains("no such.json").doesNotContain("cannot start");
    }

    @ParameterizedTest
    @CsvSource({"harness/target/warptally.jar, -Xmx1k", "harness/target/missing.jar, ''", "LICENSE, ''"})
    void aJvmThatCannotStartIsNotTakenForARegression(String jar, String options, @TempDir Path folder) {
        var builder = new ProcessBuilder(ROOT + "/scripts/launch", ROOT + "/" + jar, "--help");
        builder.environment().put("JAVA_TOOL_OPTIONS", options);
        Outcome run = Outcome.of(builder.directory(folder.toFile()));
        assertThat(run.console()).contains("warptally cannot start");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void withoutAGpuTheDemoSaysSoAndRanksTheCpuLesson(@TempDir Path folder) {
        Outcome run = warptally(folder, "demo");
        assertThat(run.console())
                .contains("a lesson on the CPU's counters")
                .containsPattern("2  fresh .* slower .*page faults from 0 to 100")
                .doesNotContain("\tat ", "Building");
        assertThat(run.status()).isZero();
        assertThat(folder.resolve("warptally-demo.html")).content().contains("cpu.page.faults");
    }

    @Test
    void theCommandKnowsItsVersion(@TempDir Path folder) {
        assertThat(warptally(folder, "--version").console()).containsPattern("warptally \\d+\\.\\d+");
    }

    @Test
    void theDemoOffersExactlyTheLessonsThatExist(@TempDir Path folder) {
        String lessons = Outcome.of(Jmh.onThisMachine().process("org.openjdk.jmh.Main", List.of("-l", "Lesson")))
                .console()
                .lines()
                .filter(line -> line.contains(".Lesson"))
                .map(line -> line.replaceAll(".*\\.", ""))
                .collect(Collectors.joining(", "));
        assertThat(warptally(folder, "demo", "--help").console().replaceAll("\\s+", " "))
                .contains("One of " + lessons + " (default");
        assertThat(warptally(folder, "demo", "sorting").status()).isEqualTo(2);
    }
}
