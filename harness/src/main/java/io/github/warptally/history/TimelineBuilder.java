package io.github.warptally.history;

import io.github.warptally.compare.Judge;
import io.github.warptally.result.Fact;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers one benchmark's results, newest run first. */
final class TimelineBuilder {
    private record Stated(int run, Set<String> values) {}

    private final Key key;
    private final int runs;
    private final Points score;
    /** A counter whose unit changed beyond conversion has one for each unit. */
    private final Map<String, List<Points>> counters = new LinkedHashMap<>();

    private final Map<Fact, Stated> facts = new EnumMap<>(Fact.class);
    private final List<Timeline.SetupChange> setupChanges = new ArrayList<>();

    TimelineBuilder(Measurement latest, int runs) {
        key = latest.key();
        this.runs = runs;
        score = new Points("score", latest.score(), runs);
    }

    void add(int run, Measurement measurement) {
        score.add(run, measurement.score());
        measurement.metrics().forEach((name, series) -> addCounter(run, name, series));
        measurement.facts().forEach((fact, values) -> {
            Stated later = facts.put(fact, new Stated(run, values));
            if (later != null && !later.values.equals(values)) {
                // Options can hold passwords, and a report is often published.
                String how = fact == Fact.JVM_OPTIONS
                        ? ""
                        : " from " + String.join("; ", values) + " to " + String.join("; ", later.values);
                setupChanges.add(new Timeline.SetupChange(later.run, fact.label() + " changed" + how));
            }
        });
    }

    private void addCounter(int run, String name, Series series) {
        List<Points> units = counters.computeIfAbsent(name, _ -> new ArrayList<>());
        for (Points points : units) {
            if (points.add(run, series)) {
                return;
            }
        }
        units.add(new Points(units.isEmpty() ? name : name + " (" + series.unit() + ")", series, runs));
        units.getLast().add(run, series);
    }

    boolean scoreTested() {
        return score.tested();
    }

    int countersTested() {
        return (int) counters.values().stream()
                .flatMap(List::stream)
                .filter(Points::tested)
                .count();
    }

    Timeline timeline(Judge ofScores, Judge ofCounters) {
        return new Timeline(
                key,
                score.trend(ofScores),
                counters.values().stream()
                        .flatMap(List::stream)
                        .filter(points -> !points.isEmpty())
                        .map(points -> points.trend(ofCounters))
                        .toList(),
                setupChanges.stream()
                        .sorted(Comparator.comparingInt(Timeline.SetupChange::run))
                        .toList());
    }
}
