package io.github.warptally.jmh;

import org.openjdk.jmh.profile.ProfilerException;

/** {@code -prof gpu-kernels}: a table of the kernels, copies and allocations. Pass this class to {@code OptionsBuilder.addProfiler}. */
public class GpuKernelsProfiler extends ProfilerDispatch {
    /** For the service loader, which makes an instance only to learn its class. */
    public GpuKernelsProfiler() {}

    public GpuKernelsProfiler(String options) throws ProfilerException {
        super("gpu-kernels", options);
    }

    @Override
    public String getDescription() {
        return "GPU kernels, copies and allocations, traced in an untimed JVM";
    }
}
