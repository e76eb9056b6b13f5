package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.OnGpu;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.metric.Check;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.NvidiaSelfChecks;
import io.github.warptally.nvidia.PtxKernel;
import io.github.warptally.nvidia.sampling.NvidiaCounters;
import io.github.warptally.nvidia.sampling.Survey;
import io.github.warptally.selfcheck.SamplingCheck;
import io.github.warptally.selfcheck.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Asks for the self-check, which a run on a tried chip does not. */
@OnGpu
class GpuSelfCheckIT {
    private static final Selection SAMPLED = new Selection(Metric.SAMPLED, List.of());
    private static final NvidiaCounters.Setup SETUP = new NvidiaCounters.Setup(null, List.of(0), SAMPLED);

    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    private static String console(String what) {
        String console = Outcome.of(Jmh.onThisMachine().process(Checks.class.getName(), List.of(what)))
                .console();
        System.out.println(console);
        return console;
    }

    @Test
    void theKnownKernelGivesItsAnswersToTheSamplerAndToRanges() {
        assertThat(console("right"))
                .contains("OK gpu.time", "OK gpu.warps", "OK gpu.dram.read", "OK gpu.flops.fp32", "OK gpu.tensor.ops")
                .doesNotContain("PROBLEM", "SKIPPED");
    }

    @Test
    void aWrongCounterCostsItsMetricAlone() {
        assertThat(console("wrong"))
                .contains("withheld [WARPS]", "OK gpu.blocks")
                .doesNotContain("SKIPPED");
    }

    /** Counts cycles where it should count warps. */
    record WrongWarps() implements ChildJvm.Task<ArrayList<Check>> {
        @Override
        @SuppressWarnings("NonApiType") // It has to be serialisable.
        public ArrayList<Check> answer() {
            var counters = (NvidiaCounters) SETUP.open();
            Map<?, String> names = ((Survey.Countable)
                            counters.survey().devices().getFirst())
                    .plan()
                    .counters();
            names.replaceAll((_, name) -> name.contains("warps_launched") ? "sm__cycles_active" : name);
            return new ArrayList<>(new SamplingCheck(SETUP, SAMPLED, new PtxKernel.On(0)).of(counters));
        }
    }

    static final class Checks {
        public static void main(String[] args) {
            if (args[0].equals("wrong")) {
                show(new WrongWarps());
                return;
            }
            ChildJvm.probe(Map.of())
                    .ask(new NvidiaSelfChecks.All(null), "The survey", "")
                    .forEach(check -> show(check.task()));
        }

        @SuppressWarnings("NonApiType") // It has to be serialisable.
        private static void show(ChildJvm.Task<ArrayList<Check>> task) {
            long start = System.nanoTime();
            List<Check> checks = ChildJvm.probe(Map.of()).ask(task, "The self-check", "");
            checks.forEach(check -> System.out.println(check.status() + " " + check.name() + ": " + check.detail()));
            System.out.println("In " + (System.nanoTime() - start) / 1_000_000 + " ms, withheld "
                    + new Verdict("", checks).disproved().keySet());
        }

        private Checks() {}
    }
}
