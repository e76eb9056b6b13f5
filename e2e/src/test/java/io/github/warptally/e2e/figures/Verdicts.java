package io.github.warptally.e2e.figures;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs {@code ab} on the saxpy lesson, against itself and against builds whose kernel reads a little more. */
final class Verdicts {
    private static final String SOURCE = "io/github/warptally/samples/saxpy.cu";
    private static final String LOADS = "float4 p = x[i], q = y[i];";
    /** No input is negative, so the output stays right. The other half of x is not in any cache. */
    private static final String MORE_LOADS = """
            float4 p = x[i], q = y[i];
            if (blockIdx.x % EVERY == 0 && x[i ^ (1 << 23)].x < 0) p.x = 0;""";

    private Verdicts() {}

    static void measure(List<String> runs) throws IOException {
        String source;
        try (InputStream in = Verdicts.class.getResourceAsStream("/" + SOURCE)) {
            source = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        for (String run : runs) {
            Cli cli = Cli.beside(Figures.JMH);
            String changed = run.equals("same") ? source : source.replace(LOADS, MORE_LOADS.replace("EVERY", run));
            cli.build("base.jar", Map.of());
            cli.build("head.jar", Map.of(SOURCE, changed.getBytes(StandardCharsets.UTF_8)));
            Outcome outcome = cli.run(
                    "ab --out out base.jar head.jar -- saxpy -p variant=vector -prof gpu-counters -w 200ms -r 200ms");
            System.out.printf(
                    Locale.ROOT,
                    "%s: exit %d after %.0f s%n%s%n",
                    run,
                    outcome.status(),
                    outcome.seconds(),
                    outcome.console());
        }
    }
}
