package io.github.warptally.amd;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.papi.PapiGpuProfiling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** {@code -Dwarptally.test.rewrite} writes the table of counters into {@code docs/amd.md}. */
class AmdEventsTest {
    private static final List<String> CHIPS =
            List.of("gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1151", "gfx1201");
    private static final Path PAGE = Path.of("../docs/amd.md");
    private static final String HEAD = "| Metric | Chips | Counters |\n|---|---|---|\n";

    private static Stream<Event> events(String chip) {
        return Amd.ofArchitecture(chip).passes().stream().flatMap(List::stream);
    }

    /** 1 request of 32 bytes, 10 of 64, 100 of 128, and on gfx12 1,000 of 256. */
    @ParameterizedTest
    @CsvSource({
        "gfx942, 13472, TCC_EA0_RDREQ_sum=111 TCC_EA0_RDREQ_32B_sum=1 TCC_BUBBLE_sum=100",
        "gfx950, 13472, TCC_EA0_RDREQ_32B_sum=1 TCC_EA0_RDREQ_64B_sum=10 TCC_EA0_RDREQ_128B_sum=100",
        "gfx1201, 269472, GL2C_EA_RDREQ_sum=1111 GL2C_EA_RDREQ_32B_sum=1 GL2C_EA_RDREQ_64B_sum=10 GL2C_EA_RDREQ_128B_sum=100"
    })
    void addsUpReadsOfEverySize(String chip, double bytes, String counters) {
        Map<String, Double> counts = Stream.of(counters.split(" "))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> Double.valueOf(pair[1])));

        assertThat(events(chip)
                        .filter(event -> event.quantities().contains(Quantity.DRAM_READ_BYTES))
                        .mapToDouble(event -> event.factor() * counts.get(event.name()))
                        .sum())
                .isEqualTo(bytes);
    }

    @Test
    void offersNoBytesThatRocmGetsWrong() {
        assertThat(PapiGpuProfiling.allMetricsOf(Amd.ofArchitecture("gfx1151")))
                .contains(Metric.WARPS)
                .doesNotContain(Metric.DRAM_READ, Metric.DRAM_WRITE, Metric.DRAM_BANDWIDTH);
        assertThat(PapiGpuProfiling.allMetricsOf(Amd.ofArchitecture("gfx1201")))
                .contains(Metric.DRAM_READ)
                .doesNotContain(Metric.DRAM_WRITE, Metric.DRAM_BANDWIDTH);
    }

    /** The room is that of aqlprofile's tables of blocks. A size takes up to all of L2's counters. */
    @ParameterizedTest
    @FieldSource("CHIPS")
    void eachPassFitsItsBlocks(String chip) {
        for (List<Event> pass : Amd.ofArchitecture(chip).passes()) {
            List<String> names = pass.stream().map(Event::name).distinct().toList();
            Map.of("GRBM_.*", 2, "SQC?_.*", 8, "(TCC|GL2C)_.*", 4)
                    .forEach((block, room) -> assertThat(names)
                            .filteredOn(name -> name.matches(block))
                            .hasSizeLessThanOrEqualTo(room));
            assertThat(names).filteredOn(name -> name.endsWith("_SIZE")).isIn(List.of(), List.of(names.getFirst()));
        }
    }

    @Test
    void theDocsListThePlans() throws IOException {
        var table = new StringBuilder(HEAD);
        for (Metric metric : Metric.COUNTED) {
            CHIPS.stream()
                    .filter(chip -> PapiGpuProfiling.allMetricsOf(Amd.ofArchitecture(chip))
                            .contains(metric))
                    .collect(Collectors.groupingBy(
                            chip -> counters(chip, metric), LinkedHashMap::new, Collectors.joining(" ")))
                    .forEach((counters, chips) -> table.append("| `" + metric.label() + "` | "
                            + (chips.equals(String.join(" ", CHIPS)) ? "All" : chips) + " | " + counters + " |\n"));
        }
        if (System.getProperty("warptally.test.rewrite") != null) {
            Files.writeString(
                    PAGE, Files.readString(PAGE).replaceFirst("\\| Metric \\| Chips.*\n(\\|.*\n)*", table.toString()));
        }

        assertThat(Files.readString(PAGE)).contains(table + "\n");
    }

    private static String counters(String chip, Metric metric) {
        return events(chip)
                .filter(event -> event.serves(Set.of(metric)))
                .map(event -> "`" + event.name() + "`")
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
