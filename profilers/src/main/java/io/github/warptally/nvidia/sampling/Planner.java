package io.github.warptally.nvidia.sampling;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import io.github.warptally.metric.Reason;
import io.github.warptally.nvidia.cupti.ChipModel;
import io.github.warptally.nvidia.cupti.DeviceSupport;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Fits as many of the wanted metrics as it can into the one pass that sampling allows, by asking CUPTI. */
public final class Planner {
    private final String chip;
    private final Map<Signal, List<String>> candidates = new EnumMap<>(Signal.class);
    private EnumMap<Signal, String> chosen = new EnumMap<>(Signal.class);

    private Planner(String chip) {
        this.chip = chip;
        try (var model = new ChipModel(chip)) {
            List<String> counters = model.counters();
            for (Signal signal : Signal.values()) {
                candidates.put(signal, signal.candidates(counters));
            }
        }
    }

    public static Plan plan(String chip, Set<Metric> metrics) {
        var planner = new Planner(chip);
        if (!planner.take(Signal.ESSENTIAL)) {
            throw new CounterException(DeviceSupport.unknownToCupti(chip));
        }
        for (Metric metric : EnumSet.copyOf(metrics)) {
            planner.take(Signal.behind(metric));
        }
        if (metrics.contains(Metric.DRAM_BANDWIDTH) || metrics.contains(Metric.DRAM_UTILIZATION)) {
            // They show whether copies had a share in the DRAM traffic.
            planner.take(List.of(Signal.PCIE_IN, Signal.PCIE_OUT));
        }
        return planner.guarded();
    }

    /** The further sets that hold what a diagnosis needs and the usual plan lacks, as far as the chip has it. */
    public static List<Plan> further(Plan usual) {
        var planner = new Planner(usual.chip());
        // Counters of a triage group have wiring of their own, and leave room for more of the others.
        planner.candidates.replaceAll((_, names) -> names.stream()
                .sorted(Comparator.comparing(name -> !name.contains(".")))
                .toList());
        List<List<Signal>> left = new ArrayList<>(Signal.diagnostic());
        left.removeIf(usual.counters().keySet()::containsAll);
        List<Plan> sets = new ArrayList<>();
        while (!left.isEmpty()) {
            planner.chosen = new EnumMap<>(Signal.class);
            if (!planner.take(Signal.ESSENTIAL)
                    || !planner.take(List.of(Signal.INSTRUCTIONS))
                    || !left.removeIf(planner::take)) {
                break;
            }
            sets.add(planner.guarded());
        }
        return sets;
    }

    private Plan guarded() {
        Signal.GUARDS.forEach(guard -> take(List.of(guard)));
        if (chosen.containsKey(Signal.HEARTBEAT)) {
            take(Signal.BALLAST);
        }
        return new Plan(chip, chosen, gaps(), Plan.USUAL_INTERVAL_NANOS);
    }

    /** Adds all of the signals or none. */
    private boolean take(List<Signal> signals) {
        Optional<EnumMap<Signal, String>> extended = extend(chosen, signals);
        extended.ifPresent(counters -> chosen = counters);
        return extended.isPresent();
    }

    private Optional<EnumMap<Signal, String>> extend(EnumMap<Signal, String> placed, List<Signal> signals) {
        if (signals.isEmpty()) {
            return Optional.of(placed);
        }
        List<Signal> rest = signals.subList(1, signals.size());
        if (placed.containsKey(signals.getFirst())) {
            return extend(placed, rest);
        }
        for (String counter : candidates(signals.getFirst())) {
            EnumMap<Signal, String> trial = placed.clone();
            trial.put(signals.getFirst(), counter);
            Optional<EnumMap<Signal, String>> extended = fitsOnePass(trial) ? extend(trial, rest) : Optional.empty();
            if (extended.isPresent()) {
                return extended;
            }
        }
        return Optional.empty();
    }

    private boolean fitsOnePass(EnumMap<Signal, String> counters) {
        try (var arena = Arena.ofConfined();
                var model = new ChipModel(chip)) {
            return model.schedule(Plan.columns(counters), arena).isPresent();
        }
    }

    private EnumMap<Quantity, Reason> gaps() {
        var gaps = new EnumMap<Quantity, Reason>(Quantity.class);
        for (Quantity quantity : Quantity.values()) {
            List<Signal> signals = Signal.behind(quantity);
            if (!chosen.keySet().containsAll(signals)) {
                gaps.put(
                        quantity,
                        extend(new EnumMap<>(Signal.class), signals).isPresent()
                                ? new Reason.NoRoom(chip)
                                : new Reason.NotSampled(chip));
            }
        }
        return gaps;
    }

    private List<String> candidates(Signal signal) {
        return candidates.getOrDefault(signal, List.of());
    }
}
