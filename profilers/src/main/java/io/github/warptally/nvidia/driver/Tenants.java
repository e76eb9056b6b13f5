package io.github.warptally.nvidia.driver;

import io.github.warptally.ffi.ToolkitLibrary;
import java.util.List;
import java.util.Set;

/** Who is on one device while a fork runs: the fork itself, and its neighbours. */
public final class Tenants {
    /** Of the fork having a context on the device. The stronger comes later. */
    public enum Evidence {
        NONE,
        /** Someone has opened it since the fork began, and a container hides who. */
        NEWCOMER,
        LISTED
    }

    private static final List<String> DRIVER_LIBRARIES = List.of("libcuda.so", "libnvidia-");

    private final Nvml nvml;
    private final boolean seesAllProcesses = Neighbours.seesAllProcesses();
    private Occupants beforeFork = new Occupants(Set.of(), Set.of(), 0);
    private Neighbours neighbours = new Neighbours(beforeFork, 0, seesAllProcesses);
    private long fork;
    private boolean forkHasDriver;

    public Tenants(Nvml nvml) {
        this.nvml = nvml;
    }

    /** All that is on the device before the fork exists is foreign. */
    public synchronized void lookBeforeFork() {
        beforeFork = nvml.occupants();
    }

    public synchronized void follow(long process) {
        fork = process;
        forkHasDriver = false;
        neighbours = new Neighbours(beforeFork, process, seesAllProcesses);
    }

    public synchronized Neighbours neighbours() {
        return neighbours;
    }

    /** Also tells the neighbours' judge what it saw. */
    public synchronized Evidence look() {
        Occupants now = nvml.occupants();
        Evidence evidence = now.all().contains(fork)
                ? Evidence.LISTED
                : !seesAllProcesses && Neighbours.hasNewcomer(beforeFork, now) && forkHasDriver()
                        ? Evidence.NEWCOMER
                        : Evidence.NONE;
        neighbours.observe(now, evidence != Evidence.NONE);
        return evidence;
    }

    private boolean forkHasDriver() {
        forkHasDriver = forkHasDriver
                || DRIVER_LIBRARIES.stream()
                        .anyMatch(name -> ToolkitLibrary.loaded(fork, name).isPresent());
        return forkHasDriver;
    }
}
