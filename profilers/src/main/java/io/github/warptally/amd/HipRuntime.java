package io.github.warptally.amd;

import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.metric.Gpu;
import io.github.warptally.metric.Reason;
import io.github.warptally.papi.GpuVendor;
import java.util.List;
import java.util.Optional;

/** The HIP runtime that the benchmark loaded, if it loaded one. */
final class HipRuntime implements GpuVendor.Link {
    private final List<Topology.Node> nodes;
    private boolean loaded;

    HipRuntime(List<Topology.Node> nodes) {
        this.nodes = nodes;
    }

    /** HIP's current device is the thread's own, so each worker waits for its own. */
    @Override
    public void noteWorker() {
        if (reachable()) {
            HipH.hipDeviceSynchronize();
        }
    }

    /** Loading another copy than the benchmark's would start a second runtime. */
    private synchronized boolean reachable() {
        if (!loaded) {
            Optional<String> library = ToolkitLibrary.loaded("libamdhip64.so");
            library.ifPresent(System::load);
            loaded = library.isPresent();
        }
        return loaded;
    }

    @Override
    public List<Gpu> settle() {
        return nodes.stream().map(Topology.Node::gpu).toList();
    }

    @Override
    public Optional<Reason> objection() {
        return nodes.stream().anyMatch(node -> Topology.ofThisMachine().users(node) > 1)
                ? Optional.of(new Reason.Neighbour(" has the GPU open"))
                : Optional.empty();
    }
}
