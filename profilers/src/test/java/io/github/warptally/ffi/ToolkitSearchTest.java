package io.github.warptally.ffi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolkitSearchTest {
    @TempDir
    Path root;

    private Path touch(String file) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        return Files.createFile(root.resolve(file)).toRealPath();
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, x, usr/local/cuda-13.0/targets/sbsa-linux/lib/libcupti.so.13",
        "NONE, x, usr/local/cuda/extras/CUPTI/lib64/libcupti.so.12",
        "NONE, x, usr/lib/x86_64-linux-gnu/libcupti.so.12",
        "NONE, x, usr/local/lib/python3.11/dist-packages/nvidia/cuda_cupti/lib/libcupti.so.12",
        "CUDA_HOME, my [cuda], my [cuda]/lib64/libcupti.so",
        "CONDA_PREFIX, env, env/targets/x86_64-linux/lib/libcupti.so.13",
        "VIRTUAL_ENV, venv, venv/lib/python3.12/site-packages/nvidia/cu13/lib/libcupti.so.13",
        "PATH, venv/bin, venv/lib64/python3.12/site-packages/nvidia/cuda_cupti/lib/libcupti.so.12",
        "HOME, me, me/.local/lib/python3.12/site-packages/nvidia/cu13/lib/libcupti.so.13",
        "LD_LIBRARY_PATH, libs, libs/libcupti.so.13"
    })
    void findsEveryKindOfInstallation(String variable, String value, String file) throws IOException {
        Path library = touch(file);
        assertThat(new ToolkitSearch(Map.of(variable, root.resolve(value).toString()), root).find("cupti"))
                .containsExactly(library);
    }

    @Test
    void listsALinkedLibraryOnceAndSkipsItsLookalikes() throws IOException {
        Path library = touch("lib/libcupti.so.2025.3.1");
        touch("lib/libcupti_static.a");
        Files.createSymbolicLink(root.resolve("lib/libcupti.so.13"), library);
        Files.createSymbolicLink(root.resolve("lib/libcupti.so"), library);
        for (Path place : List.of(root, root.resolve("lib"), root.resolve("lib/libcupti.so"))) {
            assertThat(ToolkitSearch.findAt(place, "cupti")).containsExactly(library);
        }
    }

    @Test
    void neverLooksInARelativeFolder() throws IOException {
        Path relative = Path.of("")
                .toAbsolutePath()
                .relativize(touch("here/libcupti.so").getParent());
        assertThat(new ToolkitSearch(Map.of("LD_LIBRARY_PATH", relative.toString()), root).find("cupti"))
                .isEmpty();
    }
}
