package io.github.warptally.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The projects' wrappers stand in for Maven and Gradle. scripts/check-release has Gradle itself run the init script. */
class LayoutsTest {
    private static final Recipe NOTHING_SAID = new Recipe(null, "", null, null, null);
    private static final String LIST_CLASS_PATH = "org.apache.maven.plugins:maven-dependency-plugin:";

    private final Path log = Scratch.folder().resolve("log");
    private Project project;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create().benchmark(1);
        project.sh("rm -r src pom.xml");
    }

    private Benchmarks build(Recipe recipe) throws IOException, InterruptedException {
        var repository = Repository.around(project.folder());
        try (var builder = new Builder(repository, recipe, Map.of(), _ -> {})) {
            return builder.build("head", repository.workingTree(), ProcessBuilder.Redirect.appendTo(log.toFile()));
        }
    }

    private void wrapper(String name, String script) throws IOException {
        project.file(name, "echo \"$*\"\n" + script);
    }

    private List<String> commands() throws IOException {
        return Files.readAllLines(log);
    }

    private void module(String folder, String sources, String pom) throws IOException {
        project.file(folder + "/pom.xml", "<project>" + pom + "</project>");
        if (!sources.isEmpty()) {
            project.file(folder + "/src/" + sources + "/java/Nap.java", Project.SOURCE);
        }
    }

    private static String jarIn(String module) {
        return "mkdir -p '%1$s/target' && cp benchmarks.zip '%1$s/target/benchmarks.jar'\n".formatted(module);
    }

    private static String classesIn(String module, String classes) {
        return """
                mkdir -p %1$s/target/classes %1$s/target/%2$s/META-INF && touch %1$s/target/%2$s/META-INF/BenchmarkList
                printf /repository/jmh.jar:/repository/h2.jar >%1$s/target/warptally-class-path.txt
                """.formatted(module, classes);
    }

    private Path path(String name) {
        return project.folder().resolve(name);
    }

    @Test
    void aShadedJarIsBuiltWithItsModulesAloneAndUnderTheProfileThatListsIt() throws Exception {
        module(
                ".",
                "",
                "<profiles><profile><id>slow</id><modules><module>it's</module></modules></profile></profiles>");
        module("it's", "", "<modules><module>bench/pom.xml</module></modules>");
        module("it's/bench", "main", "");
        wrapper("mvnw", "mkdir \"it's/bench/target\" && cp benchmarks.zip \"it's/bench/target/micro.jar\"");

        Benchmarks built = build(new Recipe(null, "-Dx='a b'", null, null, null));

        assertThat(commands())
                .singleElement()
                .asString()
                .startsWith("-B -ntp -Pslow -pl it's/bench -am -DskipTests package " + LIST_CLASS_PATH)
                .endsWith(" -Dx=a b");
        assertThat(built.classPath()).containsExactly(path("it's/bench/target/micro.jar"));
    }

    @Test
    void benchmarksAmongTheTestsRunOnTheTestClassPathAndNoTestPhaseRunsThem() throws Exception {
        module(".", "test", """
                <profiles><profile><id>release</id></profile><profile><id> benchmark </id><dependencies>
                <dependency><artifactId>jmh-generator-annprocess</artifactId></dependency></dependencies></profile></profiles>
                """);
        wrapper("mvnw", classesIn(".", "test-classes"));

        Benchmarks built = build(NOTHING_SAID);

        assertThat(commands())
                .singleElement()
                .asString()
                .startsWith("-B -ntp -Pbenchmark test-compile " + LIST_CLASS_PATH);
        assertThat(built.classPath())
                .containsExactly(
                        path("target/test-classes"),
                        path("target/classes"),
                        Path.of("/repository/jmh.jar"),
                        Path.of("/repository/h2.jar"));
    }

    @Test
    void aBuildThatGeneratesNothingIsRepeatedOnceWithTheProfileThatNamesJmh() throws Exception {
        module(".", "test", """
                <dependencies><dependency><artifactId>jmh-generator-annprocess</artifactId></dependency></dependencies>
                <profiles><profile><id>release</id></profile>
                <profile><id>perf</id><build><argument>org.openjdk.jmh.Main</argument></build></profile></profiles>
                """);
        wrapper("mvnw", "");
        assertThatThrownBy(() -> build(NOTHING_SAID)).hasMessageContaining("JMH's generator did not run");
        assertThat(commands()).map(line -> line.contains("-Pperf test-compile")).containsExactly(false, true);

        wrapper("mvnw", "[ $3 = -Pperf ] || exit 0\n" + classesIn(".", "test-classes"));
        assertThat(build(NOTHING_SAID).classPath()).startsWith(path("target/test-classes"));
    }

    @Test
    void aModuleThatMakesNoJarRunsOnItsClassPathInItsOwnFolder() throws Exception {
        module(".", "", "<modules><module>bench</module></modules>");
        module("bench", "main", "");
        wrapper("mvnw", classesIn("bench", "classes"));

        Benchmarks built = build(NOTHING_SAID);

        assertThat(built.classPath()).startsWith(path("bench/target/classes")).hasSize(3);
        assertThat(built.runFolder()).isEqualTo(path("bench"));
    }

    @Test
    void aModuleOutsideTheReactorGetsItsOwnTreesLibraryAndNothingIsInstalled() throws Exception {
        module(".", "", "<artifactId>core</artifactId>");
        module("bench", "main", "<dependencies><dependency><artifactId>core</artifactId></dependency></dependencies>");
        wrapper("mvnw", """
                for module in $(grep -o 'CDATA.[^]]*' "$4" | cut -c7-); do (cd "$(dirname "$4")/$module" && pwd); done
                """ + jarIn("bench"));

        build(NOTHING_SAID);

        assertThat(commands().getFirst()).matches("-B -ntp -f .*/pom.xml -pl .*/bench -am -DskipTests package .*");
        assertThat(commands())
                .endsWith(project.folder().toString(), path("bench").toString());
    }

    @ParameterizedTest
    @CsvSource({
        "core, org.acme, core",
        "${library}, org.acme, core",
        "other, org.acme, core",
        "core, ${a.group}, co${suffix}"
    })
    void aReleaseOfTheTreesOwnLibraryGivesWayToTheTreesClassesHoweverItCameIn(
            String dependency, String group, String artifact) throws Exception {
        module(".", "", "<modules><module>core</module><module>util</module><module>bench</module></modules>");
        module(
                "core",
                "",
                "<parent><groupId>%s</groupId></parent><artifactId>%s</artifactId>".formatted(group, artifact));
        module("util", "", "<groupId>org.acme</groupId><artifactId>util</artifactId>");
        module("bench", "main", """
        <dependencies><dependency><artifactId>%s</artifactId></dependency>
        <dependency><artifactId>util</artifactId></dependency></dependencies>
        """.formatted(dependency));
        wrapper("mvnw", jarIn("bench") + """
        printf /m2/org/acme/core/1/core-1.jar:/m2/org/other/util/1/util-1.jar >bench/target/warptally-class-path.txt
        mkdir -p core/target && printf /m2/new.jar >core/target/warptally-class-path.txt
        """);

        Benchmarks built = build(NOTHING_SAID);

        assertThat(commands()).hasSize(2).last().asString().startsWith("-B -ntp -pl core -am test-compile");
        assertThat(built.classPath())
                .containsExactly(
                        path("core/target/classes"), path("bench/target/benchmarks.jar"), Path.of("/m2/new.jar"));
        assertThat(built.notes()).singleElement().asString().contains("a published release of " + artifact + ",");
    }

    @Test
    void theBenchmarksAreCompiledAfreshAndOtherFilesInTargetStay() throws Exception {
        module(".", "main", "");
        project.file("target/classes/Old.class", "")
                .file("target/generated-sources/annotations/Old.java", "")
                .file("target/results.json", "");
        wrapper("mvnw", "find target -type f\n" + jarIn("."));

        build(NOTHING_SAID);

        assertThat(commands()).hasSize(2).endsWith("target/results.json");
    }

    @Test
    void ofSeveralModulesTheOneWithAJarIsRunAndTheOthersAreNamed() throws Exception {
        module(".", "", "<modules><module>one</module><module>two</module></modules>");
        module("one", "main", "");
        module("two", "test", "");
        wrapper("mvnw", "");
        assertThatThrownBy(() -> build(NOTHING_SAID)).hasMessageContaining("Name one with --module: one, two");

        wrapper("mvnw", jarIn("one") + classesIn("two", "test-classes"));
        assertThat(build(NOTHING_SAID).notes()).singleElement().asString().contains("For those of two");
        assertThat(build(new Recipe(null, "", Path.of("two"), null, null)).runFolder())
                .isEqualTo(path("two"));
    }

    @Test
    void whatCannotBeWorkedOutIsToldWithWhatWasFoundAndWhatToSet() throws Exception {
        project.file("perf/Nap.java", Project.SOURCE);
        assertThatThrownBy(() -> build(NOTHING_SAID))
                .hasMessageContainingAll("no pom.xml and no Gradle build", "perf/Nap.java", "--build");

        module(".", "", "");
        wrapper("mvnw", "");
        assertThatThrownBy(() -> build(NOTHING_SAID))
                .hasMessageContainingAll("JMH's generator did not run", "JDK 23", "--build-options");

        wrapper("mvnw", "exit 3");
        assertThatThrownBy(() -> build(NOTHING_SAID))
                .hasMessageContainingAll("failed with status 3", "The command was: sh ./mvnw -B");

        project.file("pom.xml", "<project>");
        assertThatThrownBy(() -> build(NOTHING_SAID)).hasMessageContaining("pom.xml cannot be read as XML");
    }

    private static String describing(String name, String options) {
        return """
                while [ "$1" != -I ]; do shift; done
                printf '%%s\\n' "folder=$PWD/%1$s" classPath=/jmh.jar:target/benchmarks.jar 'options=%2$s' variables= released=$RELEASED \
                  >"$(dirname "$2")/%1$s.properties"
                """.formatted(name, options);
    }

    @Test
    void gradlesBenchmarksRunWithTheOptionsOfTheirBlockAlsoAfterTheUsersOwnBuild() throws Exception {
        project.file("settings.gradle.kts", "").file("pom.xml", "<project/>");
        project.file("lib/src/jmh/java/Nap.java", Project.SOURCE);
        wrapper("gradlew", describing("lib", "-jvmArgsPrepend\\u0000--add-modules=jdk.incubator.vector -Da=b"));
        List<String> options = List.of("-jvmArgsPrepend", "--add-modules=jdk.incubator.vector -Da=b");

        assertThat(build(NOTHING_SAID))
                .isEqualTo(new Benchmarks(
                        List.of(Path.of("/jmh.jar"), path("lib/target/benchmarks.jar")),
                        path("lib"),
                        options,
                        List.of()));
        assertThat(build(new Recipe(jarIn("lib"), "", null, null, null)).jmhOptions())
                .isEqualTo(options);
        assertThat(commands().getFirst()).startsWith("--no-daemon").endsWith("warptallyBuild");
        assertThat(commands().getLast()).endsWith("warptallyDescribe");

        wrapper("gradlew", "RELEASED=core\n" + describing("lib", ""));
        assertThat(build(NOTHING_SAID).notes()).singleElement().asString().contains("a published release of core,");
        assertThat(build(new Recipe("true", "", null, null, null)).notes())
                .as("The jar runs alone")
                .isEmpty();

        wrapper("gradlew", describing("lib", "") + describing("app", ""));
        assertThatThrownBy(() -> build(NOTHING_SAID)).hasMessageContaining("Name one with --module: app, lib");
    }

    @Test
    void theJarMustBeTheOnlyOneOfItsKind() throws Exception {
        String two = Project.BUILD + "; cp benchmarks.zip a-1.0.jar; mkdir -p .cache; cp a-1.0.jar .cache;"
                + " cp benchmarks.zip target/original-benchmarks.jar";

        assertThatThrownBy(() -> build(new Recipe("echo text >other.jar", "", null, null, null)))
                .hasMessageContainingAll("The build of head made no benchmark jar", "--class-path");
        assertThatThrownBy(() -> build(new Recipe(two, "", null, null, null)))
                .hasMessageEndingWith("Name one with --jar: a-1.0.jar, target/benchmarks.jar");
        assertThat(build(new Recipe("true", "", null, "./a-*.jar", null)).classPath())
                .containsExactly(path("a-1.0.jar"));
    }
}
