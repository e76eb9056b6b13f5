package io.github.warptally.amd;

import io.github.warptally.metric.Metric;
import io.github.warptally.papi.PapiGpuProfiling;
import io.github.warptally.selfcheck.PassesCheck;
import io.github.warptally.selfcheck.SelfCheck;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The self-check of PAPI's counters on the first of some AMD GPUs. */
public final class AmdSelfCheck {
    private AmdSelfCheck() {}

    public static SelfCheck of(String papi, Amd gpus, Set<Metric> metrics) {
        Topology.Node node = gpus.nodes().getFirst();
        var profiling = new PapiGpuProfiling(papi, new Amd(List.of(node)), SelfCheck.answerable(metrics));
        Map<String, String> environment = new HashMap<>(profiling.environment());
        Topology.HIP_MASKS.forEach(
                name -> environment.put(name, Integer.toString(node.gpu().index())));
        return new SelfCheck(
                "PAPI",
                node.gpu(),
                SelfCheck.identify(Path.of(papi))
                        + Hip.library().map(SelfCheck::identify).orElse("")
                        + profiling.plan()
                        + AmdChecks.hasProfileLevel(),
                new PassesCheck(profiling, new HipKernel.On(node)),
                environment);
    }
}
