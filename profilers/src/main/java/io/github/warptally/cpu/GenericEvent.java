package io.github.warptally.cpu;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.metric.Event;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Quantity;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The events that the kernel names alike on every processor. Every source counts these, so a metric means the same. */
enum GenericEvent {
    TIME("TASK-CLOCK", Quantity.CPU_NANOS, LinuxH.PERF_TYPE_SOFTWARE(), LinuxH.PERF_COUNT_SW_TASK_CLOCK()),
    PAGE_FAULTS("PAGE-FAULTS", Quantity.PAGE_FAULTS, LinuxH.PERF_TYPE_SOFTWARE(), LinuxH.PERF_COUNT_SW_PAGE_FAULTS()),
    CYCLES("CYCLES", Quantity.CPU_CYCLES, LinuxH.PERF_TYPE_HARDWARE(), LinuxH.PERF_COUNT_HW_CPU_CYCLES()),
    INSTRUCTIONS(
            "INSTRUCTIONS",
            Quantity.CPU_INSTRUCTIONS,
            LinuxH.PERF_TYPE_HARDWARE(),
            LinuxH.PERF_COUNT_HW_INSTRUCTIONS()),
    BRANCH_MISSES(
            "BRANCH-MISSES", Quantity.BRANCH_MISSES, LinuxH.PERF_TYPE_HARDWARE(), LinuxH.PERF_COUNT_HW_BRANCH_MISSES()),
    CACHE_MISSES(
            "CACHE-MISSES", Quantity.CACHE_MISSES, LinuxH.PERF_TYPE_HARDWARE(), LinuxH.PERF_COUNT_HW_CACHE_MISSES());

    private final String name;
    private final Quantity quantity;
    final int type;
    final int config;

    GenericEvent(String name, Quantity quantity, int type, int config) {
        this.name = name;
        this.quantity = quantity;
        this.type = type;
        this.config = config;
    }

    static List<GenericEvent> behind(Set<Metric> metrics) {
        return Stream.of(values())
                .filter(generic -> generic.event().serves(metrics))
                .toList();
    }

    /** Under PAPI's name for it. */
    Event event() {
        return Event.of("perf::" + name, quantity);
    }

    /** The kernel counts these itself, so they take none of the processor's few counters. */
    boolean isSoftware() {
        return type == LinuxH.PERF_TYPE_SOFTWARE();
    }
}
