package io.github.warptally.recorder.options;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The profilers, by the names that {@code -prof} takes. */
public enum ProfilerKind {
    GPU_COUNTERS("gpu-counters"),
    CPU_COUNTERS("cpu-counters"),
    GPU_KERNELS("gpu-kernels"),
    GPU_HOTSPOTS("gpu-hotspots");

    final String label;

    ProfilerKind(String label) {
        this.label = label;
    }

    public static ProfilerKind named(String label) {
        return Stream.of(values())
                .filter(kind -> kind.label.equals(label))
                .findFirst()
                .orElseThrow();
    }

    /** Relative paths are in the working folder of JMH's host. */
    public ProfilerOptions parse(String options, Path workingFolder) {
        return switch (this) {
            case GPU_COUNTERS -> GpuOptions.parse(options, workingFolder);
            case CPU_COUNTERS -> CpuOptions.parse(options, workingFolder);
            case GPU_KERNELS -> KernelsOptions.parse(options, workingFolder);
            case GPU_HOTSPOTS -> HotspotsOptions.parse(options, workingFolder);
        };
    }

    public boolean countsInFork() {
        return this == GPU_COUNTERS || this == CPU_COUNTERS;
    }
}
