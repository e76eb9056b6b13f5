package io.github.warptally.recorder.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.cpu.ForkCpuCounters;
import io.github.warptally.metric.CounterException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuOptionsTest {
    @ParameterizedTest
    @CsvSource({"'', APPLICATION", "events=PAPI_L1_DCM, WORKERS", "threads=workers, WORKERS", "threads=all, ALL"})
    void countsTheApplicationUnlessPapiIsNeeded(String options, ForkCpuCounters.Scope scope) {
        assertThat(CpuOptions.parse(options, Path.of("")).scope()).isEqualTo(scope);
    }

    @ParameterizedTest
    @CsvSource({
        "metrics=fault, Did you mean cpu.page.faults",
        "threads=some, workers or all",
        "events=PAPI_TOT_INS;threads=all, only on the workers",
        "events=PAPI_TOT_INS;papi=none, only on the workers"
    })
    void refusesBadOptions(String options, String words) {
        assertThatThrownBy(() -> CpuOptions.parse(options, Path.of("")))
                .isInstanceOf(CounterException.class)
                .hasMessageContaining(words);
    }
}
