package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.warptally.e2e.rig.CSource;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.AnyJava;
import io.github.warptally.ffi.ToolkitSearch;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Stock JMH of each version, on each Java, against the stand-in and real page faults. */
class VersionsIT {
    private static final List<Path> JAVAS = paths("warptally.test.javas");
    private static final List<Path> JMHS = paths("warptally.test.jmh");

    private static Path natives;

    private static List<Path> paths(String property) {
        return Stream.of(System.getProperty(property, "").split(":", -1))
                .map(Path::of)
                .toList();
    }

    @BeforeEach
    void needsTheVersions() {
        Needs.that(
                "versions",
                Files.isDirectory(JAVAS.getFirst().resolve("bin"))
                        && Files.isDirectory(JMHS.getFirst().resolve("lib")),
                "warptally.test.javas and warptally.test.jmh do not name the versions to try.");
    }

    private static synchronized Path natives() {
        if (natives == null) {
            StandIn.jmh();
            natives = CSource.build(
                            "any_java",
                            "any-java",
                            List.of("-shared", "-L" + StandIn.FOLDER, "-l:libcuda.so.1"),
                            "libany_java.so")
                    .getParent();
        }
        return natives;
    }

    /** Each JMH on one Java, in turn. The oldest and the newest of each also meet crosswise. */
    static Stream<Arguments> pairs() {
        return Stream.concat(
                        IntStream.range(0, Math.max(JMHS.size(), JAVAS.size()))
                                .mapToObj(i -> List.of(JMHS.get(i % JMHS.size()), JAVAS.get(i % JAVAS.size()))),
                        Stream.of(List.of(JMHS.getFirst(), JAVAS.getLast()), List.of(JMHS.getLast(), JAVAS.getFirst())))
                .distinct()
                .map(pair -> Arguments.of(pair.toArray()));
    }

    private static Jmh build(Path jmh, Path javaHome, Path classes) throws Exception {
        List<Path> jars = ToolkitSearch.glob(jmh, "lib/*.jar").toList();
        String libraries = jars.stream().map(Path::toString).collect(Collectors.joining(":"));
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        Path source =
                Jmh.TARGET.resolve("../src/test/java/" + AnyJava.class.getName().replace('.', '/') + ".java");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        // The compiler's own loader would find this JVM's JMH first.
        try (var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                var files = javac.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("--release", "8", "-Xlint:none", "-cp", libraries, "-d", "" + classes);
            JavaCompiler.CompilationTask task =
                    javac.getTask(null, files, null, options, null, files.getJavaFileObjects(source));
            task.setProcessors(ServiceLoader.load(Processor.class, loader));
            assertThat(task.call()).isTrue();
        }
        Path profilers = Jmh.TARGET
                .resolve("../../profilers/target/warptally-profilers.jar")
                .toRealPath();
        return StandIn.jmh()
                .startedBy(javaHome.resolve("bin/java"))
                .onlyIn(classes + ":" + profilers + ":" + libraries)
                .with("LD_LIBRARY_PATH", StandIn.FOLDER + ":" + natives())
                .with("WARPTALLY_JAVA_HOME", System.getProperty("java.home"));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void countsExactly(Path jmh, Path javaHome, @TempDir Path classes) throws Exception {
        Outcome run = build(jmh, javaHome, classes).run("-i 1 -prof cpu-counters " + StandIn.profiler());
        Row row = run.row();
        assertThat(row.json().get("jmhVersion").asString()).isEqualTo("" + jmh.getFileName());
        assertThat(Path.of(row.json().get("jvm").asString())).startsWith(javaHome);
        row.assertExactly("gpu.blocks", AnyJava.BLOCKS);
        assertThat(row.mean("cpu.page.faults")).isCloseTo(AnyJava.PAGES, within(3.0));
        assertThat(run.side().get("score").asDouble()).isEqualTo(row.score());
        assertThat(run.console()).contains("# GPU 0: Stand-in").doesNotContain("recorder");
    }

    @Test
    void theOldestOfBothGetStatisticsAndTheCountsOfAnUntimedJvm(@TempDir Path classes) throws Exception {
        Outcome run = build(JMHS.getFirst(), JAVAS.getFirst(), classes)
                .run("-f 2 -i 8 -r 10ms " + StandIn.profiler("metrics=sm__ctas_launched"));
        assertThat(run.row().values("sm__ctas_launched")).hasSize(2).containsOnly((double) AnyJava.BLOCKS);
        assertThat(run.console()).contains("95 % interval").doesNotContain("failed");
    }

    @Test
    void aBenchmarkThatCannotRunOnTheNewJavaLosesOnlyTheCountsOfTheUntimedJvm(@TempDir Path classes) throws Exception {
        Outcome run = build(JMHS.getLast(), JAVAS.getFirst(), classes)
                .run("-i 1 -jvmArgsAppend -Djava.ext.dirs=. " + StandIn.profiler("metrics=blocks,sm__ctas_launched"));
        assertThat(run.row().metrics()).containsExactly("gpu.blocks");
        assertThat(run.console()).contains("Withheld sm__ctas_launched", "It needs Java 25");
    }

    @Test
    void theOldestJmhIsRefusedInASentenceToo(@TempDir Path classes) throws Exception {
        build(JMHS.getFirst(), JAVAS.getFirst(), classes)
                .with("STAND_IN_FAULT", "held-later")
                .run("-i 1 " + StandIn.profiler())
                .assertRefused("Another tool holds the GPU's counters");
    }
}
