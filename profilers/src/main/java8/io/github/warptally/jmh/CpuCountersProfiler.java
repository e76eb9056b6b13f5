package io.github.warptally.jmh;

import org.openjdk.jmh.profile.ProfilerException;

/** {@code -prof cpu-counters}: the processor's counters for each operation. Pass this class to {@code OptionsBuilder.addProfiler}. */
public class CpuCountersProfiler extends ProfilerDispatch {
    /** For the service loader, which makes an instance only to learn its class. */
    public CpuCountersProfiler() {}

    public CpuCountersProfiler(String options) throws ProfilerException {
        super("cpu-counters", options);
    }

    @Override
    public String getDescription() {
        return "CPU counters for each operation, on the application's threads";
    }
}
