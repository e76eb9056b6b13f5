package io.github.warptally.nvidia.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
    @ParameterizedTest
    @CsvSource({
        "etc/hosts, /etc/modprobe.d",
        ".dockerenv, --cap-add=SYS_ADMIN",
        "run/.containerenv, --cap-add=SYS_ADMIN",
        "dev/dxg, NVIDIA Control Panel"
    })
    void advisesOnPermissionsByWhatTheMachineIs(String file, String fix, @TempDir Path root) throws IOException {
        Files.createDirectories(root.resolve(file));
        assertThat(Platform.of(Map.of(), root).permissionFix()).contains(fix);
    }
}
