package io.github.warptally.recorder.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuOptionsTest {
    private static GpuOptions parse(String text) {
        return GpuOptions.parse(text, Path.of("/host"));
    }

    @Test
    void aRelativePathIsInTheHostsFolder() {
        assertThat(parse("cupti=lib;sudo=true"))
                .extracting(GpuOptions::cupti, GpuOptions::sudo)
                .containsExactly("/host/lib", true);
    }

    @Test
    void countsEverythingOnTheBenchmarksDevicesByDefault() {
        assertThat(parse(""))
                .isEqualTo(
                        new GpuOptions(Set.of(), List.of(), List.of(), null, null, null, false, DiagnosisEffort.CHEAP));
    }

    @Property(seed = "1", tries = 200)
    void readsAnyChoiceInAnyOrderAndSpacing(
            @ForAll @Size(min = 1) Set<Metric> any,
            @ForAll @Size(min = 1, max = 4) Set<@IntRange(max = 15) Integer> devices,
            @ForAll Random random) {
        Set<Metric> metrics = new HashSet<>(any);
        metrics.retainAll(Metric.SAMPLED);
        metrics.add(Metric.WARPS);
        String gap = random.nextBoolean() ? " " : "";
        List<String> options = new ArrayList<>(List.of(
                "metrics" + gap + "="
                        + metrics.stream()
                                .map(metric -> metric.label().substring(random.nextBoolean() ? 4 : 0))
                                .collect(Collectors.joining("," + gap)),
                "device=" + gap + devices.stream().map(String::valueOf).collect(Collectors.joining(gap + ",")),
                "cupti=/a b/c=d",
                ""));
        Collections.shuffle(options, random);
        assertThat(parse(String.join(";" + gap, options)))
                .isEqualTo(new GpuOptions(
                        metrics,
                        List.of(),
                        List.copyOf(devices),
                        null,
                        "/a b/c=d",
                        null,
                        false,
                        DiagnosisEffort.CHEAP));
    }

    @Property(seed = "1", tries = 500)
    void refusesAnyOtherValueWithAMessage(@ForAll @StringLength(max = 12) String value) {
        for (String key : List.of("metrics=", "device=", "")) {
            assertThatThrownBy(() -> parse(key + "?" + value)).isInstanceOf(CounterException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metric=gpu.time       | Unknown option 'metric'. Did you mean metrics?
            metrics=gpu.ocupancy  | Did you mean gpu.occupancy?
            metrics=GPU.Warps     | Did you mean gpu.warps
            metrics=pcie          | Did you mean gpu.pcie.in or gpu.pcie.out
            metrics=,             | 'metrics' needs a value
            device                | 'device' needs a value
            device=-1             | CUDA's device numbers
            device=0;device=1     | 'device' is given twice
            help                  | gpu.dram.bandwidth      GB/s
            """)
    void saysWhatIsWrong(String line, String message) {
        assertThatThrownBy(() -> parse(line)).hasMessageContaining(message);
    }
}
