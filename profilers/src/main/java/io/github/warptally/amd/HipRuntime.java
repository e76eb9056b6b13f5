package io.github.warptally.amd;

import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.counter.Gpu;
import io.github.warptally.papi.GpuVendor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
            try (Stream<String> maps = Files.lines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
                Optional<String> line =
                        maps.filter(one -> one.contains("/libamdhip64.so")).findFirst();
                line.ifPresent(one -> System.load(one.substring(one.indexOf('/'))));
                loaded = line.isPresent();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return loaded;
    }

    @Override
    public List<Gpu> settle() {
        return nodes.stream().map(Topology.Node::gpu).toList();
    }

    @Override
    public Optional<String> objection() {
        return nodes.stream().anyMatch(node -> Topology.ofThisMachine().users(node) > 1)
                ? Optional.of(
                        "Another process has the GPU open. The counters see the whole GPU, so stop it, or use a GPU of your own.")
                : Optional.empty();
    }
}
