package io.github.warptally.ffi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Loads a vendor's library, so that the bindings can reach it. */
public final class ToolkitLibrary {
    private ToolkitLibrary() {}

    /**
     * The library asks the loader for its companion by name, and would get another version's, or none. So the one that
     * lies beside it is loaded first.
     */
    public static void load(Path library, String companionPattern) {
        ToolkitSearch.glob(requireNonNull(library.getParent()), companionPattern)
                .findFirst()
                .ifPresent(companion -> System.load(companion.toString()));
        System.load(library.toString());
    }

    /** The copy that this process has loaded already, by whatever means. The name may lack its version. */
    public static Optional<String> loaded(String fileName) {
        return loaded(ProcessHandle.current().pid(), fileName);
    }

    public static Optional<String> loaded(long process, String fileName) {
        try (Stream<String> mappings =
                Files.lines(Path.of("/proc/" + process + "/maps"), StandardCharsets.ISO_8859_1)) {
            return mappings.filter(line -> line.contains("/" + fileName))
                    .map(line -> line.substring(line.indexOf('/')))
                    .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
