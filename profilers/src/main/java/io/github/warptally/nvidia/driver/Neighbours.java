package io.github.warptally.nvidia.driver;

import io.github.warptally.metric.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Judges whether another process had a share in a device's counts. The counters see every process, while NVML lists
 * only those of this PID namespace, and in some containers none or under the host's numbers.
 */
public final class Neighbours {
    /** The driver keeps about 10 MB for itself, and the smallest context takes about 100 MB. */
    private static final long CONTEXT_BYTES = 96L << 20;

    private final long ownPid;
    private final boolean seesAllProcesses;
    private final List<Long> earlier;
    private boolean hiddenSinceStart;

    private final Set<Long> strangers = new TreeSet<>();
    private boolean hiddenProcess;
    private boolean hiddenMemory;
    private boolean desktop;
    private boolean unidentified;

    /** {@code atStart} is from before the benchmark could make a context, so all that it holds is foreign. */
    public Neighbours(Occupants atStart, long ownPid, boolean seesAllProcesses) {
        this.ownPid = ownPid;
        this.seesAllProcesses = seesAllProcesses;
        earlier = atStart.all();
        hiddenSinceStart = hasHiddenMemory(atStart);
    }

    /** Whether this process is in the first PID namespace, which Linux gives a fixed number. */
    public static boolean seesAllProcesses() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    .toString()
                    .equals("pid:[4026531836]");
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether a context has been made between two looks, whoever made it. */
    static boolean hasNewcomer(Occupants before, Occupants now) {
        return !before.all().containsAll(now.all()) || now.unlistedBytes() - before.unlistedBytes() >= CONTEXT_BYTES;
    }

    /** Starts a new iteration. */
    public synchronized void forget() {
        strangers.clear();
        hiddenProcess = false;
        hiddenMemory = false;
        desktop = false;
        unidentified = false;
    }

    public synchronized void observe(Occupants now, boolean ownContext) {
        List<Long> all = now.all();
        boolean listed = all.contains(ownPid);
        // Under the host's numbers, one newcomer is the benchmark.
        long own = all.stream()
                .filter(pid -> ownContext && !listed && !earlier.contains(pid))
                .findFirst()
                .orElse(ownPid);
        now.compute().stream().filter(pid -> pid != own).forEach(strangers::add);
        boolean hidden = hasHiddenMemory(now);
        hiddenSinceStart &= hidden;
        hiddenProcess |= hiddenSinceStart || (hidden && !ownContext);
        // Managed memory is not charged to its process either, so this alone proves nothing.
        hiddenMemory |= hidden && (all.contains(own) || !now.compute().isEmpty());
        desktop |= now.graphics().stream().anyMatch(pid -> pid != own);
        unidentified |= !listed;
    }

    /**
     * Why the counts are not the benchmark's alone. Context switches and draw calls are NaN on a chip that does not
     * count them. A switch is no proof by itself, since a benchmark may have several contexts.
     */
    public synchronized Optional<Reason> objection(double switches, double draws) {
        if (!strangers.isEmpty()) {
            return Optional.of(new Reason.Neighbour(" has the GPU open (PID "
                    + strangers.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ")"));
        }
        if (hiddenProcess || (hiddenMemory && switches != 0)) {
            return Optional.of(new Reason.Neighbour(", outside this container, has the GPU open"));
        }
        boolean interrupted = switches > 0 || draws > 0;
        if (desktop && (interrupted || (Double.isNaN(switches) && Double.isNaN(draws)))) {
            return Optional.of(new Reason.Neighbour(" draws on the GPU, such as a desktop"));
        }
        return unidentified && interrupted
                ? Optional.of(new Reason.Neighbour(" or context took turns on the GPU"))
                : Optional.empty();
    }

    private boolean hasHiddenMemory(Occupants occupants) {
        return !seesAllProcesses && occupants.unlistedBytes() >= CONTEXT_BYTES;
    }
}
