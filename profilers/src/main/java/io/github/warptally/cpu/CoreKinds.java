package io.github.warptally.cpu;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A hybrid processor has a PMU for each kind of core, and a hardware event counts only while its thread is on that kind.
 *
 * @param pmus the kernel's numbers for them, or only 0 where all cores are alike
 */
record CoreKinds(List<Long> pmus) {
    static final Path DEVICES = Path.of("/sys/bus/event_source/devices");

    /** Where a generic event's configuration names its PMU. */
    private static final int PMU_SHIFT = 32;

    static CoreKinds ofThisMachine() {
        return in(DEVICES);
    }

    /** Only the cores' own PMUs have a file "cpus". */
    static CoreKinds in(Path devices) {
        List<Long> pmus = ToolkitSearch.glob(devices, "*/cpus")
                .filter(cpus -> !read(cpus).isEmpty())
                .map(cpus -> Long.parseLong(read(cpus.resolveSibling("type"))))
                .toList();
        return new CoreKinds(pmus.size() > 1 ? pmus : List.of(0L));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new CounterException("The kinds of this processor's cores cannot be read: " + e + ".");
        }
    }

    /** Whether the kernel knows hardware counters at all. It says so even where it lets nobody open them. */
    static boolean hasCounters(Path devices) {
        // x86 and POWER call the PMU of cores that are all alike "cpu".
        return !Files.isDirectory(devices)
                || Files.exists(devices.resolve("cpu"))
                || ToolkitSearch.glob(devices, "*/cpus").findAny().isPresent();
    }

    boolean isHybrid() {
        return pmus.size() > 1;
    }

    /** One configuration for each event that must be opened. */
    List<Long> configurations(GenericEvent event) {
        return event.isSoftware()
                ? List.of((long) event.config)
                : pmus.stream().map(pmu -> pmu << PMU_SHIFT | event.config).toList();
    }
}
