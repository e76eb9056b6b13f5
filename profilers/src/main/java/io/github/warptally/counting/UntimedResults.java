package io.github.warptally.counting;

import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.sidefile.Tables;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that the passes gave, with one value for each label.
 *
 * @param notes remarks for the console and the reports
 * @param lines a table for the console
 * @param counts the amounts of one operation, for the diagnosis. What was never added to it counts as unknown.
 */
public record UntimedResults(
        List<Reading> readings,
        List<Gpu> gpus,
        List<String> sources,
        List<String> notes,
        List<String> lines,
        Tables tables,
        Tally counts)
        implements Serializable {
    public static final UntimedResults NONE = new UntimedResults(List.of(), List.of(), List.of(), List.of());

    public UntimedResults(List<Reading> readings, List<Gpu> gpus, List<String> sources, List<String> notes) {
        this(readings, gpus, sources, notes, List.of(), Tables.NONE);
    }

    public UntimedResults(
            List<Reading> readings,
            List<Gpu> gpus,
            List<String> sources,
            List<String> notes,
            List<String> lines,
            Tables tables) {
        this(readings, gpus, sources, notes, lines, tables, new Tally());
    }

    public UntimedResults withSource(String line) {
        return new UntimedResults(
                readings,
                gpus,
                Stream.concat(sources.stream(), Stream.of(line)).toList(),
                notes,
                lines,
                tables,
                counts);
    }

    public UntimedResults with(Tally operation) {
        return new UntimedResults(readings, gpus, sources, notes, lines, tables, operation);
    }

    /** Withholds the selection. A profiler that has no metrics gives the reason as a line. */
    public static UntimedResults withheld(Selection selection, Reason reason) {
        List<Reading> readings = selection.readings(Tally.withheld(reason));
        return new UntimedResults(
                readings,
                List.of(),
                List.of(),
                List.of(),
                readings.isEmpty() ? List.of(reason.sentence()) : List.of(),
                Tables.NONE);
    }
}
