package io.github.warptally.nvidia.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.sidefile.Tables;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KernelLedgerTest {
    private static ActivityStream.Launch launch(int blocks) {
        return new ActivityStream.Launch("_Z4stepPf", 0, List.of(blocks, 1, 1), List.of(256, 1, 1), 32, 0, 0);
    }

    @Test
    void addsUpOnlyWhatItRecordsAndBoundsItsRows() {
        var ledger = new KernelLedger(null);
        ledger.kernel(launch(1), 7, 0, 1000);
        ledger.setRecording(true);
        IntStream.range(0, 50_000).forEach(i -> ledger.kernel(launch(i), 7, 0, 10));

        List<Tables.Kernel> rows = ledger.kernels(
                100,
                _ -> new Occupancy.Room(2048, 32, 65536, 233472, 1024, 90),
                _ -> OptionalInt.empty(),
                _ -> Optional.empty());

        assertThat(ledger.tally().amount(Quantity.LAUNCHES)).isEqualTo(50_000);
        assertThat(rows).hasSize(200);
        assertThat(rows.get(0)).isEqualTo(new Tables.Kernel("(others)", 400, 4000, 80, null, null));
        assertThat(rows.get(1).name()).isEqualTo("step(float*)");
        assertThat(rows.get(1).shape().localBytes()).isNull();
        assertThat(KernelTable.lines(rows, ledger.shapes(), List.of()).get(1))
                .contains("80.0 %", "(others)")
                .doesNotContain("null");
    }

    @Test
    void aKernelOfManySmallBlocksGetsTheShorterOfItsTwoTimes() {
        var ledger = new KernelLedger(null);
        ledger.setRecording(true);
        ledger.kernel(launch(1), 7, 0, 1100);
        assertThat(ledger.wantsKernelsAlone()).isFalse();
        ledger.kernel(launch(262_144), 7, 0, 262_000);
        ledger.kernel(launch(262_144), 7, 0, 262_000);
        assertThat(ledger.wantsKernelsAlone()).isTrue();

        ledger.setRecording(false);
        ledger.timeAlone();
        ledger.kernel(launch(1), 7, 0, 2800);
        ledger.kernel(launch(262_144), 7, 0, 248_000);
        ledger.keepShorterTimes();

        assertThat(ledger.tally().amount(Quantity.KERNEL_NANOS)).isEqualTo(1100 + 2 * 248_000);
        assertThat(ledger.tally().amount(Quantity.LAUNCHES)).isEqualTo(3);
    }

    @Test
    void kernelsOfSeveralStreamsMayWaitForEachOtherAndNeverRunAlone() {
        var ledger = new KernelLedger(null);
        ledger.setRecording(true);
        ledger.kernel(launch(262_144), 7, 0, 262_000);
        ledger.kernel(launch(262_144), 8, 0, 262_000);

        assertThat(ledger.wantsKernelsAlone()).isFalse();
    }

    @Test
    void droppedRecordsAreNeverSilent() {
        var ledger = new KernelLedger(null);
        ledger.setRecording(true);
        ledger.dropped(3);
        assertThat(ledger.tally().figure(Metric.LAUNCHES)).isEqualTo(new Figure.Withheld(new Reason.DroppedRecords(3)));
    }
}
