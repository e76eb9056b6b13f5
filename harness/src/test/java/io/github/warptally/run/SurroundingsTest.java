package io.github.warptally.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.launch.ClassPath;
import io.github.warptally.launch.JmhOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Identical builds never fail, so equal jars must not count as such when the files beside them differ. */
class SurroundingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "lib/libfast.so, a, a, false",
        "lib/libfast.so, a, b, true",
        "lib/libfast.so, a,  , true",
        "lib/libfast.so,  , b, true",
        "build.log,      a,  , false",
    })
    void aFileThatIsChangedAddedOrRemovedTellsEqualJarsApart(String name, String inBase, String inHead, boolean differ)
            throws IOException {
        assertThat(Surroundings.differ(build(Ab.BASE, name, inBase), build(Ab.HEAD, name, inHead)))
                .isEqualTo(differ);
    }

    @ParameterizedTest
    @ValueSource(strings = {"benchmarks.jar", "elsewhere/base.jar"})
    void aJarThatWasCopiedOutOfItsTreeIsStillTheSame(String copy) throws IOException {
        assertThat(Surroundings.differ(build(Ab.BASE, folder.resolve(copy)), build(Ab.HEAD, "target/A.class", "a")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"old, old, false", "old, new, true"})
    void aLinkedFolderIsTheSameOnlyIfItLeadsToOnePlace(String inBase, String inHead, boolean differ)
            throws IOException {
        Build base = build(Ab.BASE, "", null);
        Build head = build(Ab.HEAD, "", null);
        Files.createSymbolicLink(folder.resolve(Ab.BASE + "/kernels"), Files.createDirectories(folder.resolve(inBase)));
        Files.createSymbolicLink(folder.resolve(Ab.HEAD + "/kernels"), Files.createDirectories(folder.resolve(inHead)));
        assertThat(Surroundings.differ(base, head)).isEqualTo(differ);
    }

    private Build build(String side, String name, String content) throws IOException {
        Path tree = folder.resolve(side);
        Files.createDirectories(tree.resolve("lib"));
        Files.createDirectories(tree.resolve("target"));
        if (content != null) {
            Files.writeString(tree.resolve(name), content);
        }
        return build(side, tree.resolve("target/benchmarks.jar"));
    }

    private Build build(String side, Path jar) {
        return new Build(side, new ClassPath(List.of(jar), List.of(jar)), folder, null, JmhOptions.of(List.of()));
    }
}
