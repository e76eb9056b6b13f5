package io.github.warptally.nvidia.cupti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.nvidia.driver.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CuptiChoiceTest {
    private static List<CuptiChoice> copies(String codes) {
        return Stream.of(codes.split(" "))
                .map(code -> new CuptiChoice(Path.of(code), Version.ofCupti(Integer.parseInt(code))))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "24 130001 130200 28, 13000, 13.0",
        "24 130001 26, 12080, 12.8",
        "130200 130100, 13000, 13.1",
        "22 27, 12060, 12.9",
        "130200 24, 13000, 12.6"
    })
    void picksTheNewestThatTheDriverSupports(String codes, int driver, String expected) {
        assertThat(CuptiChoice.best(copies(codes), Version.ofDriver(driver)).version())
                .hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "130001, 12090, CUPTI 13.0 and the driver supports CUDA 12.9",
        "23, 13000, from before 12.6",
        "24, 11080, Update the driver to 560"
    })
    void namesBothVersionsWhenNoneSuits(String codes, int driver, String message) {
        assertThatThrownBy(() -> CuptiChoice.best(copies(codes), Version.ofDriver(driver)))
                .hasMessageContaining(message);
    }
}
