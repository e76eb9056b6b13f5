package io.github.warptally.jmh;

import org.openjdk.jmh.profile.ProfilerException;

/** {@code -prof gpu-hotspots}: the source lines at which the GPU's warps wait. Pass this class to {@code OptionsBuilder.addProfiler}. */
public class GpuHotspotsProfiler extends ProfilerDispatch {
    /** For the service loader, which makes an instance only to learn its class. */
    public GpuHotspotsProfiler() {}

    public GpuHotspotsProfiler(String options) throws ProfilerException {
        super("gpu-hotspots", options);
    }

    @Override
    public String getDescription() {
        return "Hot source lines of GPU kernels, sampled in an untimed JVM";
    }
}
