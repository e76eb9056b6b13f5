package io.github.warptally.nvidia;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.nvidia.driver.Context;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.selfcheck.KnownKernel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The known kernel as PTX, which the driver itself compiles for any chip from Turing on. */
public final class PtxKernel implements KnownKernel {
    /** {@code index} is CUDA's. */
    public record On(int index) implements KnownKernel.Loader {
        @Override
        public KnownKernel load() {
            return new PtxKernel(index);
        }
    }

    public static final String SOURCE = """
            .version 7.0
            .target sm_75
            .address_size 64
            .visible .entry warptally_known(.param .u64 x, .param .u64 y, .param .u32 halves) {
                .reg .b32 %r<4>;
                .reg .b64 %a<2>;
                .reg .f32 %f<5>;
                .reg .f64 %d;
                ld.param.u64 %a0, [x];
                ld.param.u64 %a1, [y];
                ld.param.u32 %r3, [halves];
                mov.u32 %r0, %ctaid.x;
                mov.u32 %r1, %tid.x;
                mad.lo.u32 %r2, %r0, BLOCK, %r1;
                mad.wide.u32 %a0, %r2, 4, %a0;
                mad.wide.u32 %a1, %r2, 4, %a1;
                ld.global.f32 %f0, [%a0];
                ld.global.f32 %f1, [%a1];
                FP32_FMAS
                cvt.f64.f32 %d, %f0;
                FP64_FMAS
                cvt.rn.f32.f64 %f0, %d;
                mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32
                    {%f0, %f2, %f3, %f4}, {%r3, %r3}, {%r3}, {%f0, %f1, %f1, %f1};
                st.global.f32 [%a1], %f0;
                ret;
            }
            """.replace("BLOCK", Integer.toString(BLOCK))
            .replace("FP32_FMAS", "fma.rn.f32 %f0, %f0, 0.3, %f1;\n".repeat(FP32_FMAS))
            .replace("FP64_FMAS", "fma.rn.f64 %d, %d, %d, %d;\n".repeat(FP64_FMAS));

    private static final int WARP_SIZE = 32;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment function;
    private final MemorySegment stream;
    private final MemorySegment arguments = arena.allocate(ADDRESS, 3);

    private PtxKernel(int index) {
        Driver.start();
        Context.retainPrimary(Driver.device(index)).makeCurrent();
        function = Driver.function(SOURCE, "warptally_known");
        stream = Driver.handle("cuStreamCreate", out -> CudaH.cuStreamCreate(out, 0));
        for (int i = 0; i < 2; i++) {
            MemorySegment array = arena.allocate(JAVA_LONG);
            Driver.check(CudaH.cuMemAlloc_v2(array, ARRAY_BYTES), "cuMemAlloc");
            arguments.setAtIndex(ADDRESS, i, array);
        }
        arguments.setAtIndex(ADDRESS, 2, arena.allocate(JAVA_INT));
    }

    @Override
    public int warpSize() {
        return WARP_SIZE;
    }

    @Override
    public void launch() {
        Driver.check(
                CudaH.cuLaunchKernel(
                        function, THREADS / BLOCK, 1, 1, BLOCK, 1, 1, 0, stream, arguments, MemorySegment.NULL),
                "cuLaunchKernel");
    }

    @Override
    public void await() {
        Driver.check(CudaH.cuStreamSynchronize(stream), "cuStreamSynchronize");
    }
}
