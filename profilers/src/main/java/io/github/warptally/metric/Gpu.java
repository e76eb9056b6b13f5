package io.github.warptally.metric;

import java.io.Serializable;

/** A device as reports name it. {@code index} is CUDA's, so it follows {@code CUDA_VISIBLE_DEVICES}. */
public record Gpu(int index, String name, String chip, String driver) implements Serializable {}
