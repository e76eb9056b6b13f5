package io.github.warptally.nvidia.cupti;

import io.github.warptally.child.ChildJvm;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The CUPTI that suits the driver, for work that needs no sampler. It runs in a JVM of its own. */
public record FindCupti(@Nullable String place) implements ChildJvm.Task<String> {
    @Override
    public String answer() {
        return CuptiChoice.load(CuptiChoice.findDriverAndCupti(place == null ? null : Path.of(place)))
                .file()
                .toString();
    }
}
