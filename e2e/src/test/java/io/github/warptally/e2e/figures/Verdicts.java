package io.github.warptally.e2e.figures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.workload.Steady;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Whether {@code ab}, given no options, finds a real change, and how soon. */
final class Verdicts {
    private static final String SOURCE = "io/github/warptally/samples/saxpy.cu";
    private static final String LOADS = "float4 p = x[i], q = y[i];";

    /** No input is negative, so the output stays right. The other half of x is not in any cache. */
    private static final String MORE_LOADS = """
            float4 p = x[i], q = y[i];
              if (blockIdx.x % EVERY == 0 && x[i ^ (1 << 23)].x < 0) p.x = 0;""";

    private Verdicts() {}

    /**
     * Takes "same" or N for each run of the saxpy lesson. One block in N then reads x again, which is a third more traffic
     * for that block.
     */
    static void measure(List<String> runs) throws IOException, InterruptedException {
        String source;
        try (InputStream in = Verdicts.class.getResourceAsStream("/" + SOURCE)) {
            source = new String(in.readAllBytes(), UTF_8);
        }
        assertThat(source).contains(LOADS);
        for (String run : runs) {
            String changed = run.equals("same") ? source : source.replace(LOADS, MORE_LOADS.replace("EVERY", run));
            Cli cli = Cli.beside(Figures.JMH);
            cli.build("base.jar", Map.of());
            cli.build("head.jar", Map.of(SOURCE, changed.getBytes(UTF_8), AbTimes.UNUSED, new byte[1]));
            judge(run, cli, "saxpy -p variant=vector");
        }
    }

    /** A steady benchmark with JMH's default lengths, whose head does 40 % more work. */
    static void onTheProcessor() throws IOException, InterruptedException {
        Cli cli = Cli.beside(Figures.JMH);
        cli.buildPaced("base.jar");
        cli.buildPaced("head.jar", Steady.WORK + "=1400");
        judge("+40 %", cli, "Steady");
    }

    private static void judge(String name, Cli cli, String benchmark) throws IOException, InterruptedException {
        Timeline ab = Timeline.of(cli.process("ab --explain-time 0 --out out base.jar head.jar -- " + benchmark));
        System.out.printf(
                Locale.ROOT,
                "%s: exit %d after %.1f s, in %s%n%s%n",
                name,
                ab.status(),
                ab.seconds(),
                cli.folder(),
                ab.console());
    }
}
