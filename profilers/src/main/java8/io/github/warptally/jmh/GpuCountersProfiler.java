package io.github.warptally.jmh;

import org.openjdk.jmh.profile.ProfilerException;

/** {@code -prof gpu-counters}: the GPU's hardware counters for each operation. Pass this class to {@code OptionsBuilder.addProfiler}. */
public class GpuCountersProfiler extends ProfilerDispatch {
    /** For the service loader, which makes an instance only to learn its class. */
    public GpuCountersProfiler() {}

    public GpuCountersProfiler(String options) throws ProfilerException {
        super("gpu-counters", options);
    }

    @Override
    public String getDescription() {
        return "GPU hardware counters for each operation";
    }
}
