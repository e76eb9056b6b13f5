package io.github.warptally.samples;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Nvrtc;
import io.github.warptally.samples.rig.Needs;
import java.lang.foreign.Arena;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real compiler needs no GPU, so a kernel that does not compile is caught anywhere. */
class KernelSourcesIT {
    @ParameterizedTest
    @CsvSource({"75, OPTIMISED", "90, OPTIMISED", "90, DEBUG"})
    void compile(int architecture, Build build) {
        Needs.that("nvrtc", !ToolkitSearch.onThisMachine().find("nvrtc").isEmpty(), "There is no NVRTC.");
        try (var arena = Arena.ofConfined()) {
            for (String file : List.of(
                    "saxpy.cu", "transpose.cu", "reduction.cu", "product.cu", "launches.cu", "workload/workloads.cu")) {
                assertThat(Nvrtc.compile(Lesson.class, file, architecture, build, arena)
                                .asSlice(1, 3)
                                .toArray(JAVA_BYTE))
                        .asString()
                        .isEqualTo("ELF");
            }
        }
    }
}
