package io.github.warptally.run;

import io.github.warptally.launch.ClassPath;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of an experiment.
 *
 * @param side the name of its folder of results
 * @param tree a digest of all that it can read outside its class path, if that is known
 * @param jmhOptions its own, which the user's override and whose lengths count as annotated
 */
public record Build(
        String side,
        ClassPath classPath,
        Path workingFolder,
        @Nullable String tree,
        JmhOptions jmhOptions) {
    /** A jar or a class path that runs in the current folder. */
    public static Build of(String side, String target) {
        return new Build(side, ClassPath.parse(target), Path.of(""), null, JmhOptions.of(List.of()));
    }

    /** Relative entries of the class path are in the working folder. */
    public static Build inTree(
            String side, List<Path> classPath, Path workingFolder, String treeDigest, List<String> jmhOptions) {
        return new Build(
                side, ClassPath.of(classPath, workingFolder), workingFolder, treeDigest, JmhOptions.of(jmhOptions));
    }

    public Build runningIn(Path folder) {
        return new Build(side, classPath, folder, tree, jmhOptions);
    }

    /** The same for two builds of the same sources, wherever they lie. */
    String digest() throws IOException {
        String own = String.join("\0", jmhOptions.words());
        String place = workingFolder.toAbsolutePath().normalize().toString();
        return Sha256.of(classPath.digest() + "\0" + tree + "\0" + own.replace(place, "."));
    }
}
