package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Compiles the C files that lie beside this class. */
public final class CSource {
    private CSource() {}

    /** Returns the program or library, in a folder of that name under the build's. The links there lead to it. */
    public static synchronized Path build(String name, String folderName, List<String> options, String... links) {
        Needs.that("cc", Needs.works("cc", "--version"), "There is no C compiler.");
        Path folder = Jmh.TARGET.resolve(folderName);
        try (InputStream source = CSource.class.getResourceAsStream(name + ".c")) {
            Files.copy(
                    source, Files.createDirectories(folder).resolve(name + ".c"), StandardCopyOption.REPLACE_EXISTING);
            List<String> command =
                    new ArrayList<>(List.of("cc", "-std=c2x", "-fPIC", "-O1", "-pthread", "-o", name, name + ".c"));
            command.addAll(options);
            Outcome compiler = Outcome.of(new ProcessBuilder(command).directory(folder.toFile()));
            assertThat(compiler.status()).as(compiler.console()).isZero();
            // The loader knows links to one file as one library, so they all share its state. Hard ones keep their
            // names.
            for (String link : links) {
                Files.deleteIfExists(folder.resolve(link));
                Files.createLink(folder.resolve(link), folder.resolve(name));
            }
            return folder.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
