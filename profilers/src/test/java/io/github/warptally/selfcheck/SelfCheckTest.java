package io.github.warptally.selfcheck;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.metric.Check;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Figure;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelfCheckTest {
    private static final double WARPS = KnownKernel.THREADS / 32.0;
    private static final Reading RIGHT_WARPS = shown(Metric.WARPS, WARPS);
    private static final Reading WRONG_WARPS = shown(Metric.WARPS, WARPS / 2);
    private static final Reading BLOCKS = shown(Metric.BLOCKS, WARPS / 8);

    @TempDir
    Path folder;

    private int runs;

    private record NoKernel(int warpSize) implements KnownKernel {
        @Override
        public void launch() {}

        @Override
        public void await() {}
    }

    private static Reading shown(Metric metric, double value) {
        return new Reading(metric.label(), metric.unit(), new Figure.Shown(value));
    }

    private static Reading withheld(Metric metric, Reason reason) {
        return new Reading(metric.label(), metric.unit(), new Figure.Withheld(reason));
    }

    private static Verdict ofRounds(List<List<Reading>> rounds) {
        Iterator<List<Reading>> next = rounds.iterator();
        return new Verdict("AD102", new Examination(new NoKernel(32)).of(work -> {
                    work.run();
                    return next.next();
                }));
    }

    private static Verdict always(Reading... readings) {
        return ofRounds(List.of(List.of(readings), List.of(readings), List.of(readings)));
    }

    @Test
    void aWrongCounterCostsItsMetricAlone() {
        Verdict verdict = always(WRONG_WARPS, BLOCKS, withheld(Metric.DRAM_READ, new Reason.NotSampled("AD102")));

        assertThat(verdict.disproved()).containsOnlyKeys(Quantity.WARPS);
        assertThat(verdict.disproved().get(Quantity.WARPS).sentence())
                .contains(
                        "On AD102", "for gpu.warps it read 1048576 #/op, where a known kernel has 2076180 to 2118124");
        assertThat(verdict.line()).isEqualTo("Self-check on AD102: 1 of 2 metrics match a known kernel");
    }

    @Test
    void whatIsMadeFromAWrongCounterGoesWithItAndWhatSharesARightOneStays() {
        assertThat(always(shown(Metric.DRAM_WRITE, 0), BLOCKS).disproved())
                .containsOnlyKeys(Quantity.DRAM_WRITE_BYTES, Quantity.DRAM_BUSY_BYTES);
        assertThat(always(withheld(Metric.OCCUPANCY, Obstacle.OVER_FULL), BLOCKS)
                        .disproved())
                .containsOnlyKeys(Quantity.WARP_CYCLES, Quantity.WARP_CYCLES_PEAK);
    }

    @Test
    void countersThatWatchAnotherGpuAreAllWithheld() {
        assertThat(always(shown(Metric.DISPATCHES, 0), shown(Metric.WARPS, 0), shown(Metric.CLOCK, 1500))
                        .disproved())
                .containsOnlyKeys(Quantity.values());
    }

    @Test
    void onlyAFailureInEveryRoundIsOne() {
        List<Reading> disturbed = List.of(withheld(Metric.WARPS, new Reason.Neighbour(" is there")));

        Verdict once = ofRounds(List.of(List.of(WRONG_WARPS), List.of(RIGHT_WARPS)));
        Verdict unsure = ofRounds(List.of(List.of(WRONG_WARPS), disturbed, List.of(WRONG_WARPS)));

        assertThat(once.checks()).singleElement().matches(Check::passed);
        assertThat(unsure.disproved()).isEmpty();
        assertThat(unsure.line()).contains("not done", "Another process is there");
    }

    private static SelfCheck subject(String chip, String driver, String counters) {
        return new SelfCheck("sampled", new Gpu(0, "", chip, driver), counters, ArrayList::new, Map.of());
    }

    private Verdict stored(SelfCheck check) {
        return new VerdictStore(folder).verdict(check, _ -> {
            runs++;
            return always(WRONG_WARPS, BLOCKS).checks();
        });
    }

    @Test
    void aVerdictHoldsForItsChipDriverAndCountersUntilItIsRenewed() {
        SelfCheck check = subject("AD102", "580", "a");
        List<SelfCheck> others =
                List.of(subject("AD103", "580", "a"), subject("AD102", "590", "a"), subject("AD102", "580", "b"));

        assertThat(stored(check)).isEqualTo(stored(check));
        assertThat(runs).isOne();
        others.forEach(this::stored);
        assertThat(runs).isEqualTo(4);

        new VerdictStore(folder).renew(List.of(check), _ -> always(RIGHT_WARPS).checks());
        assertThat(stored(check).disproved()).isEmpty();
        others.forEach(this::stored);
        assertThat(runs).isEqualTo(6);
    }

    @Test
    void aCheckThatCouldNotRunWithholdsNothingAndIsNotRemembered() {
        Verdict verdict = new VerdictStore(folder).verdict(subject("AD102", "580", "a"), _ -> {
            throw new CounterException("No permission.");
        });

        assertThat(verdict.disproved()).isEmpty();
        assertThat(verdict.line()).endsWith("not done. It will be tried again. No permission.");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatIsCutAnywhereIsNotBelieved() throws IOException {
        SelfCheck check = subject("AD102", "580", "a");
        Verdict whole = stored(check);
        Path file;
        try (Stream<Path> files = Files.list(folder)) {
            file = files.findFirst().orElseThrow();
        }
        String text = Files.readString(file);

        for (int length = 0; length < text.length(); length += 7) {
            Files.writeString(file, text.substring(0, length));
            assertThat(stored(check)).isEqualTo(whole);
        }
    }
}
