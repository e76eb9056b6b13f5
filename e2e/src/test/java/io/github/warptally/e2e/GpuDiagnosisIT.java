package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each diagnosis is given to a sample that earns it, and not to the variant that fixes it. */
@OnGpu
class GpuDiagnosisIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            faults -p fault=TRANSFER   | faulty    | fixed   |                   | transfer-bound
            faults -p fault=HOST       | faulty    | fixed   |                   | host-bound
            faults -p fault=LAUNCH     | faulty    | fixed   |                   | launch-bound
            faults -p fault=MEMORY     | faulty    | fixed   |                   | memory-bound
            faults -p fault=FP32       | faulty    | fixed   |                   | compute-bound: the FP32
            faults -p fault=FP64       | faulty    | fixed   |                   | compute-bound: the FP64
            faults -p fault=TENSOR     | faulty    | fixed   |                   | compute-bound: the tensor
            faults -p fault=OCCUPANCY  | faulty    | fixed   |                   | % occupancy
            reduction                  | divergent | shuffle |                   | instruction-bound
            transpose                  | naive     | padded  |                   | while L2 moves
            faults -p fault=SPILLS     | faulty    | fixed   | local.bytes       | Spills:
            faults -p fault=DIVERGENCE | faulty    | fixed   | branch.divergence | Divergence:
            transpose                  | naive     | tiled   | store.sectors     | Uncoalesced stores:
            transpose                  | tiled     | padded  | shared.conflicts  | Bank conflicts:
            """)
    void isGivenToTheFaultAndNotToItsFix(String lesson, String faulty, String fixed, String metric, String diagnosis) {
        Needs.gpu();
        Outcome run = Jmh.onThisMachine()
                .run("Lesson.*\\." + lesson + " -wi 0 -i 1 -r 50ms -p variant=" + faulty + "," + fixed
                        + " -prof gpu-counters" + (metric == null ? "" : ":metrics=" + metric));
        assertThat(run.rows()).hasSize(2);
        assertThat(run.json("jmh-result.json.warptally.json")
                        .get("benchmarks")
                        .valueStream()
                        .map(side -> (side.path("limit") + " " + side.get("notes")).contains(diagnosis)))
                .as(run.console())
                .containsExactly(true, false);
        assertThat(run.rows().getLast().score())
                .isLessThan(run.rows().getFirst().score());
    }
}
