package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.rig.StandIn;
import io.github.warptally.e2e.workload.Planted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A kernel's cause against the stand-in, which proves nothing about hardware. HtmlReportIT has a Java method's. */
class CausesIT {
    /** Makes the builds "base" and "head" of {@link Planted}. */
    static void plant(Cli cli) throws IOException {
        Path classes = Jmh.TARGET.resolve("test-classes");
        cli.thinJar("base", Map.of(), classes, Jmh.LESSONS);
        String kernels = Planted.class.getPackageName().replace('.', '/') + "/planted.cu";
        cli.thinJar(
                "head",
                Map.of(
                        Planted.MARK,
                        "",
                        kernels,
                        "#define PLANTED\n#line 1\n" + Files.readString(classes.resolve(kernels))),
                classes,
                Jmh.LESSONS);
    }

    @Test
    void theCommentNamesTheKernelAndItsGridAndFoldsTheRest() throws IOException {
        Cli cli = Cli.beside(StandIn.jmh());
        plant(cli);

        Outcome run = cli.run("ab --max-forks 2 --gate gpu.warps=0% --format markdown --out out base head"
                + " -- Planted.kernel -wi 0 -i 2 -r 50ms " + StandIn.profiler());

        assertThat(run.status()).as(run.console()).isOne();
        assertThat(List.of(run, cli.run("compare --format markdown out")))
                .allSatisfy(report -> assertThat(report.console())
                        .containsSubsequence(
                                "+403 us in kernel fp32 (grid from 64 to 4096)",
                                "<details>",
                                "kernel fp32: from 6.4 us to 410 us"));
    }
}
