package io.github.warptally.amd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows ROCr's amd_filter_device.cpp and rocprofiler-sdk's agent.cpp. */
class TopologyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OTHER=1                                          | 0 1 2
            ROCR_VISIBLE_DEVICES=2,0                         | 2 0
            ROCR_VISIBLE_DEVICES=1,7,2                       | 1
            ROCR_VISIBLE_DEVICES=1,1,2                       | 1
            ROCR_VISIBLE_DEVICES=gpu-ab2,0                   | 2 0
            ROCR_VISIBLE_DEVICES=GPU-ab                      | ''
            ROCR_VISIBLE_DEVICES=                            | ''
            ROCR_VISIBLE_DEVICES=1,2 HIP_VISIBLE_DEVICES=1   | 2
            HIP_VISIBLE_DEVICES=GPU-ab10000000000000         | 1
            HIP_VISIBLE_DEVICES=1 CUDA_VISIBLE_DEVICES=2     | 1
            HIP_VISIBLE_DEVICES= CUDA_VISIBLE_DEVICES=2      | 2
            GPU_DEVICE_ORDINAL=1                             | 1
            HIP_VISIBLE_DEVICES=-1                           | ''
            """)
    void hipsDevicesKeepTheNumbersThatTheyHadBeforeAnyMask(String variables, String boards, @TempDir Path folder)
            throws IOException {
        // The first is the processor, and 10 comes after 9.
        Map<Integer, String> nodes = Map.of(0, "simd_count 0", 2, gpu(0), 9, gpu(1), 10, gpu(2));
        for (Map.Entry<Integer, String> node : nodes.entrySet()) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("nodes/" + node.getKey()))
                            .resolve("properties"),
                    node.getValue());
        }
        Map<String, String> environment = Stream.of(variables.split(" "))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

        assertThat(new Topology(folder)
                        .hipDevices(environment).stream()
                                .map(node -> Integer.toString(node.board()))
                                .collect(Collectors.joining(" ")))
                .isEqualTo(boards);
    }

    private static String gpu(long board) {
        return "simd_count 440\nunique_id " + Long.toUnsignedString((0xab0 + board) << 52) + "\n";
    }

    @Property(seed = "1", tries = 300)
    void anyMaskNamesEachDeviceAtMostOnce(
            @ForAll @Chars({'0', '1', '9', ',', ' ', '-', 'G', 'P', 'U', 'a'}) @StringLength(max = 12) String mask) {
        List<String> devices = List.of("a0", "a1");

        assertThat(DeviceMask.apply(mask, devices, uuid -> uuid))
                .doesNotHaveDuplicates()
                .isSubsetOf(devices);
    }
}
