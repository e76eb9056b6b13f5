package io.github.warptally.cpu;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Event;
import io.github.warptally.papi.EventSet;
import java.util.List;
import java.util.regex.Pattern;

/** Events of one of PAPI's components. */
final class PapiMeter implements Meter {
    /** These happen only in the kernel, so in user mode they silently read 0. */
    private static final Pattern KERNEL_ONLY = Pattern.compile(
            "(?i)(perf::)?(PERF_COUNT_SW_)?(CONTEXT.SWITCHES|CS|CPU.MIGRATIONS|MIGRATIONS|CGROUP.SWITCHES)");

    /** Another component's, the kernel's software events, and those under the name of a core's PMU. */
    private static final Pattern ON_KNOWN_CORES =
            Pattern.compile("(?i)(?!perf::)\\w+::.*|(perf::)?(PERF_COUNT_SW_.*|(TASK|CPU)-CLOCK|(\\w+-)?FAULTS)(:.*)?");

    private final EventSet set;
    private final long[] before;

    /** Throws unless they can be counted together. */
    PapiMeter(List<Event> events, Threads threads) {
        before = new long[events.size()];
        set = EventSet.of(events.stream()
                .map(event -> event.name() + (needsKernelMode(event) ? ":u=1:k=1" : ""))
                .toList());
        try {
            switch (threads) {
                case Threads.Own _ -> {}
                case Threads.One(int _, int thread) -> set.attach(thread);
                case Threads.Application _, Threads.All _ ->
                    throw new CounterException("PAPI cannot follow threads as they start.");
            }
            set.start();
        } catch (CounterException e) {
            set.close();
            throw e;
        }
    }

    static boolean needsKernelMode(Event event) {
        return KERNEL_ONLY.matcher(event.name()).matches();
    }

    static boolean leavesKindOfCoreOpen(Event event) {
        return !ON_KNOWN_CORES.matcher(event.name()).matches()
                && !KERNEL_ONLY
                        .matcher(event.name().replaceFirst(":[a-z]=.*", ""))
                        .matches();
    }

    int component() {
        return set.component();
    }

    @Override
    public void lap(double[] counts) {
        set.read();
        for (int i = 0; i < before.length; i++) {
            counts[i] = (double) (set.value(i) - before[i]);
            before[i] = set.value(i);
        }
    }

    @Override
    public void close() {
        set.close();
    }
}
