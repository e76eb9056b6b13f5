package io.github.warptally.nvidia;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Judges whether another process had a share in a device's counts. The counters see every process, while NVML lists
 * only those of this PID namespace, and in some containers none or under the host's numbers.
 */
final class Neighbours {
    /** The driver keeps about 10 MB for itself, and the smallest context takes about 100 MB. */
    private static final long CONTEXT_BYTES = 96L << 20;

    private static final String FIX = " The counters see the whole GPU, so stop it, or use a GPU of your own.";

    private final long ownPid;
    private final boolean seesAllProcesses;
    private final Set<Long> earlier;
    private boolean hiddenSinceStart;

    private final Set<Long> strangers = new TreeSet<>();
    private boolean hiddenProcess;
    private boolean hiddenMemory;
    private boolean desktop;
    private boolean unidentified;

    /** {@code atStart} is from before the benchmark could make a context, so all that it holds is foreign. */
    Neighbours(Occupants atStart, long ownPid, boolean seesAllProcesses) {
        this.ownPid = ownPid;
        this.seesAllProcesses = seesAllProcesses;
        earlier = atStart.compute();
        hiddenSinceStart = hasHiddenMemory(atStart);
    }

    /** Whether this process is in the first PID namespace, which Linux gives a fixed number. */
    static boolean seesAllProcesses() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    .toString()
                    .equals("pid:[4026531836]");
        } catch (IOException e) {
            return false;
        }
    }

    /** Starts a new iteration. */
    synchronized void forget() {
        strangers.clear();
        hiddenProcess = false;
        hiddenMemory = false;
        desktop = false;
        unidentified = false;
    }

    synchronized void observe(Occupants now, boolean ownContext) {
        boolean listed = now.compute().contains(ownPid);
        // Under the host's numbers, one newcomer is this process.
        boolean mayBeAlias = ownContext && !listed;
        for (long pid : now.compute()) {
            if (mayBeAlias && !earlier.contains(pid)) {
                mayBeAlias = false;
            } else if (pid != ownPid) {
                strangers.add(pid);
            }
        }
        boolean hidden = hasHiddenMemory(now);
        hiddenSinceStart &= hidden;
        hiddenProcess |= hiddenSinceStart || (hidden && !ownContext);
        // Managed memory is not charged to its process either, so this alone proves nothing.
        hiddenMemory |= hidden && !now.compute().isEmpty();
        desktop |= now.graphics().size() > (now.graphics().contains(ownPid) ? 1 : 0);
        unidentified |= !listed;
    }

    /**
     * Why the counts are not the benchmark's alone. Context switches and draw calls are NaN on a chip that does not
     * count them. A switch is no proof by itself, since a benchmark may have several contexts.
     */
    synchronized Optional<String> objection(double switches, double draws) {
        if (!strangers.isEmpty()) {
            return Optional.of("Another process has the GPU open (PID "
                    + strangers.stream().map(String::valueOf).collect(Collectors.joining(", ")) + ")." + FIX);
        }
        if (hiddenProcess || (hiddenMemory && switches != 0)) {
            return Optional.of("Another process, outside this container, has the GPU open." + FIX);
        }
        boolean interrupted = switches > 0 || draws > 0;
        if (desktop && (interrupted || (Double.isNaN(switches) && Double.isNaN(draws)))) {
            return Optional.of("Another process draws on the GPU, such as a desktop." + FIX);
        }
        return unidentified && interrupted
                ? Optional.of("Another process or context took turns on the GPU." + FIX)
                : Optional.empty();
    }

    private boolean hasHiddenMemory(Occupants occupants) {
        return !seesAllProcesses && occupants.unlistedBytes() >= CONTEXT_BYTES;
    }
}
