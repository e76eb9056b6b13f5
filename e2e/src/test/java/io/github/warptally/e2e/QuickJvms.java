package io.github.warptally.e2e;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.workload.Paced;

/** For tests that start many JVMs and depend on the speed of none. */
public final class QuickJvms {
    private static final String OPTIONS = "JAVA_TOOL_OPTIONS";

    private QuickJvms() {}

    /** Its JVMs start in half the time, and have less heap than {@link Paced} can print. */
    public static Cli beside(Jmh jmh) {
        Cli cli = Cli.beside(jmh);
        return cli.with(
                OPTIONS,
                cli.environment().get(OPTIONS) + " " + String.join(" ", Jmh.QUICK) + " -Xmx" + Paced.FLOOD_MEGABYTES
                        + "m");
    }
}
