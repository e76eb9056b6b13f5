package io.github.warptally.run;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * A benchmark jar, as it was when the run began.
 *
 * @param side the name of its folder of results
 */
public record Build(String side, Path jar, FileTime modified) {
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

    /** Forks of two different builds must not be taken for one side. */
    void requireUnchanged() throws IOException {
        if (!Files.getLastModifiedTime(jar).equals(modified)) {
            throw new InputException(jar + " changed during the run. Copy it to where no build replaces it.");
        }
    }
}
