package io.github.warptally.e2e.workload;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.jmh.ColdCache;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Launch;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Benchmarks for what the untimed JVM finds. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Deep {
    public static final int CACHED_BYTES = 8 << 20;
    public static final int COPY_BYTES = 4096;

    private final MemorySegment host = Arena.global().allocate(COPY_BYTES);
    private Rig rig;
    private Launch cached;
    private Launch spilling;

    @State(Scope.Thread)
    public static class Nvtx {
        final SymbolLookup library = SymbolLookup.libraryLookup(
                ToolkitSearch.onThisMachine().find("nvtx3interop").getFirst(), Arena.global());
        final MethodHandle push = Linker.nativeLinker()
                .downcallHandle(library.findOrThrow("nvtxRangePushA"), FunctionDescriptor.ofVoid(ADDRESS));
        final MethodHandle pop =
                Linker.nativeLinker().downcallHandle(library.findOrThrow("nvtxRangePop"), FunctionDescriptor.ofVoid());
        final MemorySegment name = Arena.global().allocateFrom("step");
    }

    @Setup
    public void open() {
        rig = new Rig(Cuda.primary(0));
        Floats in = rig.cuda.upload(CACHED_BYTES / Float.BYTES, i -> (i * 0x9E3779B1) >>> 24);
        cached = rig.bind("cached", Rig.HEAVY_BLOCKS, in);
        spilling = rig.bind("_Z8spillingILi64EEvPKfPff", Rig.HEAVY_BLOCKS, in);
    }

    @Benchmark
    public void warm() {
        rig.stream.run(cached);
    }

    @Benchmark
    public void cold(ColdCache cache) {
        rig.stream.run(cached);
    }

    /** Three launches of one kernel, one of another, and a copy each way, in one NVTX range. */
    @Benchmark
    public void mixed(Nvtx nvtx) throws Throwable {
        nvtx.push.invokeExact(nvtx.name);
        rig.out.copyFrom(host);
        rig.stream.submit(rig.light.times(3));
        rig.stream.run(spilling);
        rig.out.copyTo(host);
        nvtx.pop.invokeExact();
    }

    @Benchmark
    public void twoHundred() {
        rig.stream.run(rig.light.times(200));
    }
}
