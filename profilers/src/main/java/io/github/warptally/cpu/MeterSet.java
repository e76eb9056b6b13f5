package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The open meters of some groups for some threads, and their sums over the stretches that count. */
final class MeterSet implements AutoCloseable {
    private final List<Meter.Group> groups;
    private final List<Meter> meters = new ArrayList<>();
    private final double[][] laps;
    private final double[][] sums;

    MeterSet(List<Meter.Group> groups, Threads threads) {
        this.groups = groups;
        laps = groups.stream().map(group -> new double[group.events().size()]).toArray(double[][]::new);
        sums = groups.stream().map(group -> new double[group.events().size()]).toArray(double[][]::new);
        try {
            groups.forEach(group -> meters.add(group.opener().apply(threads)));
        } catch (CounterException e) {
            close();
            throw e;
        }
    }

    boolean counts(List<Meter.Group> wanted) {
        return groups.equals(wanted);
    }

    void clear() {
        for (double[] sum : sums) {
            Arrays.fill(sum, 0);
        }
    }

    /** Starts a stretch. */
    void resume() {
        for (int i = 0; i < laps.length; i++) {
            meters.get(i).lap(laps[i]);
        }
    }

    /** Ends one, and adds it to the sums. The stretches nest, so that a later meter does not count an earlier one's read. */
    void pause() {
        for (int i = laps.length - 1; i >= 0; i--) {
            meters.get(i).lap(laps[i]);
        }
        for (int i = 0; i < sums.length; i++) {
            for (int j = 0; j < sums[i].length; j++) {
                sums[i][j] += laps[i][j];
            }
        }
    }

    void addTo(Tally tally) {
        for (int i = 0; i < sums.length; i++) {
            for (int j = 0; j < sums[i].length; j++) {
                Event event = groups.get(i).events().get(j);
                tally.add(event, sums[i][j]);
                if (Double.isNaN(sums[i][j])) {
                    tally.withhold(event, groups.get(i).whyNoCount());
                }
            }
        }
    }

    @Override
    public void close() {
        meters.forEach(Meter::close);
    }
}
