package io.github.warptally.run;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A benchmark jar, as it was when the run began.
 *
 * @param side the name of its folder of results
 */
public record Build(String side, Path jar, FileTime modified) {
    /** Where build tools write the time, the machine or the user. */
    private static final Pattern STAMPED =
            Pattern.compile("META-INF/MANIFEST\\.MF|(.*/)?(pom|git|build-info)\\.properties");

    public static Build of(String side, Path jar) {
        try (var zip = new JarFile(jar.toFile())) {
            Manifest manifest = zip.getManifest();
            boolean refersToOthers =
                    manifest != null && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH);
            if (zip.getEntry("META-INF/BenchmarkList") == null && !refersToOthers) {
                throw new InputException(
                        jar + ": It holds no JMH benchmarks. Name the jar that you would run with java -jar.");
            }
            return new Build(side, jar.toAbsolutePath(), Files.getLastModifiedTime(jar));
        } catch (NoSuchFileException e) {
            throw new InputException(jar + ": There is no such file.");
        } catch (IOException e) {
            throw new InputException(jar + ": It cannot be read as a jar: " + e.getMessage());
        }
    }

    /** The same for two builds of the same sources, whose jars differ in their times and in the order of entries. */
    String contentDigest() throws IOException {
        try (var zip = new JarFile(jar.toFile())) {
            return Sha256.of(zip.stream()
                    .filter(entry -> !entry.isDirectory()
                            && !STAMPED.matcher(entry.getName()).matches())
                    .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
                    .sorted()
                    .collect(Collectors.joining("\n")));
        }
    }

    /** Forks of two different builds must not be taken for one side. */
    void requireUnchanged() throws IOException {
        if (!Files.getLastModifiedTime(jar).equals(modified)) {
            throw new InputException(jar + " changed during the run. Copy it to where no build replaces it.");
        }
    }
}
