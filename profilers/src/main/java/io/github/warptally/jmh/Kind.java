package io.github.warptally.jmh;

import io.github.warptally.metric.CounterException;

/** The profilers, by the names that {@code -prof} takes. */
enum Kind {
    GPU_COUNTERS("gpu-counters", "GPU hardware counters for each operation"),
    CPU_COUNTERS("cpu-counters", "CPU counters for each operation, on the worker threads"),
    GPU_KERNELS("gpu-kernels", "GPU kernels, copies and allocations, traced in an untimed JVM"),
    GPU_HOTSPOTS("gpu-hotspots", "Hot source lines of GPU kernels, sampled in an untimed JVM");

    final String label;
    final String description;

    Kind(String label, String description) {
        this.label = label;
        this.description = description;
    }

    /** Reads the options and checks the machine. Throws the reason why nothing can be counted. */
    Programme prepare(String options) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new CounterException(label + " runs on Linux only.");
        }
        return switch (this) {
            case GPU_COUNTERS -> GpuOptions.parse(options).prepare();
            case CPU_COUNTERS -> CpuOptions.parse(options).prepare();
            case GPU_KERNELS -> InspectionOptions.kernels(options);
            case GPU_HOTSPOTS -> InspectionOptions.hotspots(options);
        };
    }
}
