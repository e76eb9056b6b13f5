package io.github.warptally.ffi;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;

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
}
