package io.github.warptally.relay.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecorderJavaTest {
    @TempDir
    Path root;

    private Path install(String place, String version) throws IOException {
        Path home = root.resolve(place);
        Path java =
                Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("java"));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
        return home;
    }

    private Path find(Map<String, String> environment) throws IOException {
        File own = install("own", "1.8.0_472").toFile();
        return RecorderJava.find(environment, own, root.toFile()).toPath().normalize();
    }

    @ParameterizedTest
    @CsvSource({"usr/lib/jvm/temurin", "opt/java/openjdk", "home/me/.sdkman/candidates/java/25-tem", "home/me/.jdks/x"})
    void looksWhereJavasAreInstalled(String place) throws IOException {
        install("usr/lib/jvm/a-older", "21.0.4");
        Path home = install(place, "25.0.1");
        assertThat(find(Map.of("HOME", "/home/me"))).isEqualTo(home.resolve("bin/java"));
    }

    @ParameterizedTest
    @CsvSource({"WARPTALLY_JAVA_HOME, ''", "JAVA_HOME, ''", "JAVA_HOME_25_X64, ''", "PATH, bin"})
    void prefersWhatTheEnvironmentNames(String variable, String below) throws IOException {
        install("usr/lib/jvm/other", "25");
        Path home = install("a folder", "26-ea");
        assertThat(find(Map.of(variable, home.resolve(below).toString()))).startsWith(home);
    }

    @Test
    void saysHowToGetOne() throws IOException {
        install("usr/lib/jvm/old", "24.0.2");
        assertThatIOException()
                .isThrownBy(() -> find(Map.of()))
                .withMessageContainingAll("No Java 25", "install", "WARPTALLY_JAVA_HOME");
    }

    @Test
    void doesNotPassOverAWrongChoice() throws IOException {
        install("usr/lib/jvm/other", "25");
        String old = install("old", "17.0.15").toString();
        assertThatIOException()
                .isThrownBy(() -> find(Map.of("WARPTALLY_JAVA_HOME", old)))
                .withMessageContaining(old);
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_472, 8", "11.0.30-internal, 11", "21, 21", "26-ea, 26", "'', 0", "unknown, 0"})
    void readsAVersionsFeature(String version, int feature) {
        assertThat(RecorderJava.feature(version)).isEqualTo(feature);
    }
}
