package io.github.warptally.libraries;

import static org.bytedeco.cuda.global.cudart.*;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.FloatPointer;

/** The first GPU's primary context and the memory in it, through JavaCPP's runtime API. */
final class JavaCppDevice implements AutoCloseable {
    private final List<FloatPointer> allocations = new ArrayList<>();

    JavaCppDevice() {
        check("cudaSetDevice", cudaSetDevice(0));
    }

    /** The runtime, the driver and cuBLAS all return 0 on success. */
    static void check(String call, int status) {
        if (status != 0) {
            throw new IllegalStateException(call + " returned " + status);
        }
    }

    FloatPointer upload(float[] values) {
        long bytes = (long) values.length * Float.BYTES;
        var memory = new FloatPointer();
        check("cudaMalloc", cudaMalloc(memory, bytes));
        allocations.add(memory);
        try (var host = new FloatPointer(values)) {
            check("cudaMemcpy", cudaMemcpy(memory, host, bytes, cudaMemcpyHostToDevice));
        }
        return memory;
    }

    float[] download(FloatPointer memory, int length) {
        var values = new float[length];
        try (var host = new FloatPointer(values)) {
            check("cudaMemcpy", cudaMemcpy(host, memory, (long) length * Float.BYTES, cudaMemcpyDeviceToHost));
            host.get(values);
        }
        return values;
    }

    void synchronize() {
        check("cudaDeviceSynchronize", cudaDeviceSynchronize());
    }

    @Override
    public void close() {
        allocations.forEach(memory -> check("cudaFree", cudaFree(memory)));
    }
}
