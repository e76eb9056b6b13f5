package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.Row;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Rig;
import io.github.warptally.jmh.GpuCountersProfiler;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

class StandInCountingIT extends CountingContract {
    @Override
    Outcome count(String arguments, String... options) {
        return StandIn.jmh().run(arguments + " " + StandIn.profiler(options));
    }

    @Test
    void derivesTimeClockAndEnergyFromTheSamples() {
        Row row = count("Known.plain -tu ms -wi 0 -i 1 -r 2s").row();
        double kernelMillis = Rig.BLOCKS * 100e-6;
        assertThat(row.unit("gpu.time")).isEqualTo("ms/op");
        row.assertExactly("gpu.time", kernelMillis).assertExactly("gpu.clock", 1500);
        assertThat(row.mean("gpu.busy")).isCloseTo(100 * kernelMillis / row.score(), withinPercentage(5));
        assertThat(row.mean("gpu.energy")).isCloseTo(200 * row.score(), withinPercentage(10));
    }

    @Test
    void showsOnlyTheMetricsThatWereAskedFor() {
        Outcome run = StandIn.jmh().run("Known.plain " + StandIn.profiler("metrics=warps,gpu.time"));
        assertThat(run.row().metrics()).containsExactly("gpu.time", "gpu.warps");
        assertThat(run.console()).doesNotContain("Withheld");
    }

    @Test
    void printsTheIntervalByForksOnceAfterTheLastFork() {
        Outcome run = count("Known.plain -f 2");
        assertThat(run.console().substring(run.console().indexOf("# Fork: 2 of 2")))
                .containsPattern("# By forks: [0-9.]+ .s/op, 95 % interval [0-9.]+ to [0-9.]+ \\(2 forks\\)");
        assertThat(run.console()).containsOnlyOnce("# By forks");
    }

    @Test
    void withholdsEverythingWhileAThreadKeepsLaunching() {
        Outcome run = StandIn.with("deep-queue").run("Awkward.restless -to 2s " + StandIn.profiler());
        assertThat(run.row().metrics()).containsExactly("gpu.clock");
        assertThat(run.console()).contains("did not fall idle");
    }

    @Test
    void worksFromARunnerTwiceInOneJvm() {
        Outcome run = Outcome.of(StandIn.jmh().process(TwoRuns.class.getName(), List.of(StandIn.FOLDER.toString())));
        assertThat(run.console().lines().filter(line -> !line.isEmpty() && !line.startsWith("WARNING")))
                .containsExactly("[gpu.blocks]", "[gpu.warps]");
        for (String metric : List.of("blocks", "warps")) {
            assertThat(run.json(metric + " result.csv.warptally.json").get("benchmarks"))
                    .hasSize(1);
        }
    }

    static final class TwoRuns {
        public static void main(String[] args) throws RunnerException {
            for (String metric : List.of("blocks", "warps")) {
                RunResult result = new Runner(new OptionsBuilder()
                                .include("Known.plain")
                                .mode(Mode.SingleShotTime)
                                .forks(1)
                                .verbosity(VerboseMode.SILENT)
                                .result(metric + " result.csv")
                                .addProfiler(GpuCountersProfiler.class, "metrics=" + metric + ";cupti=" + args[0])
                                .build())
                        .runSingle();
                System.out.println(result.getSecondaryResults().keySet());
            }
        }

        private TwoRuns() {}
    }
}
