package io.github.warptally.e2e;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.samples.Lesson;
import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Rtc;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real compiler needs no GPU, so a kernel that does not compile is caught anywhere. */
class KernelSourcesIT {
    @ParameterizedTest
    @CsvSource({"gfx90a, OPTIMISED", "gfx90a, DEBUG", "gfx1030, OPTIMISED", "gfx1030, DEBUG"})
    void compileForAmd(String architecture, Build build) {
        Needs.that("hip", !ToolkitSearch.onThisMachine().find("amdhip64").isEmpty(), "There is no HIP.");
        try (var arena = Arena.ofConfined()) {
            Map.of("saxpy.cu", "saxpy_vector", "transpose.cu", "transpose_padded")
                    .forEach((file, kernel) -> assertThat(Rtc.HIPRTC
                                    .compile(Lesson.class, file, architecture, build, arena)
                                    .toArray(JAVA_BYTE))
                            .asString(StandardCharsets.ISO_8859_1)
                            .contains("ELF", "amdhsa--" + architecture, kernel + ".kd"));
        }
    }

    @ParameterizedTest
    @CsvSource({"75, OPTIMISED", "90, OPTIMISED", "90, DEBUG"})
    void compile(int architecture, Build build) {
        Needs.that("nvrtc", !ToolkitSearch.onThisMachine().find("nvrtc").isEmpty(), "There is no NVRTC.");
        try (var arena = Arena.ofConfined()) {
            for (String file : Stream.concat(
                            Stream.of(
                                    "saxpy.cu",
                                    "transpose.cu",
                                    "reduction.cu",
                                    "product.cu",
                                    "launches.cu",
                                    "faults.cu"),
                            Stream.of("workloads.cu", "planted.cu").map("/io/github/warptally/e2e/workload/"::concat))
                    .toList()) {
                assertThat(Rtc.NVRTC
                                .compile(Lesson.class, file, "sm_" + architecture, build, arena)
                                .asSlice(1, 3)
                                .toArray(JAVA_BYTE))
                        .asString()
                        .isEqualTo("ELF");
            }
        }
    }
}
