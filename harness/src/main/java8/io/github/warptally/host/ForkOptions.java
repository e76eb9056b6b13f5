package io.github.warptally.host;

import java.util.List;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.ProfilerConfig;

/** Builds on the user's options. JMH 1.16's own builder adds their profilers once more each time it is asked. */
final class ForkOptions extends OptionsBuilder {
    private static final long serialVersionUID = 1;

    private final Options given;

    ForkOptions(Options given) {
        this.given = given;
        parent(given);
    }

    @Override
    public List<ProfilerConfig> getProfilers() {
        return given.getProfilers();
    }
}
