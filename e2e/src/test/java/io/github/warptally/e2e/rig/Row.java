package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One benchmark in JMH's JSON. */
public record Row(JsonNode json, String console) {
    public double score() {
        return json.at("/primaryMetric/score").asDouble(Double.NaN);
    }

    public String param(String name) {
        return json.path("params").path(name).asString();
    }

    public String method() {
        return json.get("benchmark").asString().replaceAll(".*\\.", "");
    }

    public List<String> metrics() {
        return json.get("secondaryMetrics").properties().stream()
                .map(Map.Entry::getKey)
                .toList();
    }

    public double mean(String metric) {
        return metric(metric).get("score").asDouble(Double.NaN);
    }

    public String unit(String metric) {
        return metric(metric).get("scoreUnit").asString();
    }

    /** A value for each iteration that has one. */
    public List<Double> values(String metric) {
        return metric(metric)
                .get("rawData")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .map(value -> value.asDouble(Double.NaN))
                .toList();
    }

    /** Every iteration has this value, but for the rounding of a division. */
    public Row assertExactly(String metric, double expected) {
        assertThat(values(metric))
                .as("%s of %s in %s%n%s", metric, method(), json.get("mode"), console)
                .hasSize(json.get("forks").asInt()
                        * json.get("measurementIterations").asInt())
                .allSatisfy(value -> assertThat(value).isCloseTo(expected, within(expected * 1e-9)));
        return this;
    }

    private JsonNode metric(String name) {
        assertThat(metrics()).as(console).contains(name);
        return json.get("secondaryMetrics").get(name);
    }
}
