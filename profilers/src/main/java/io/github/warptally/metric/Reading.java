package io.github.warptally.metric;

import java.io.Serializable;

/** A figure under the name that it has among JMH's results. */
public record Reading(String label, Unit unit, Figure figure) implements Serializable {}
