package io.github.warptally.amd;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.metric.CounterException;
import io.github.warptally.selfcheck.KnownKernel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The known kernel on HIP's first device, compiled by the hiprtc that comes with HIP. */
public final class HipKernel implements KnownKernel {
    record On(Topology.Node node) implements KnownKernel.Loader {
        @Override
        public KnownKernel load() {
            return new HipKernel(node);
        }
    }

    /** The index is mixed in, since some chips compress memory that holds one value throughout. */
    public static final String SOURCE = """
            typedef float Tile __attribute__((ext_vector_type(4)));
            extern "C" __global__ void warptally_known(const float* x, float* y) {
                unsigned i = blockIdx.x * BLOCK + threadIdx.x;
                float single = x[i], noise = __builtin_fmaf(y[i], 0.3f, i * 2654435761u);
                #pragma unroll
                for (int k = 1; k < FP32_FMAS; k++) single = __builtin_fmaf(noise, 0.001f, single);
                double wide = single;
                #pragma unroll
                for (int k = 0; k < FP64_FMAS; k++) wide = __builtin_fma(wide, 0.3, 1.0);
                single = wide;
            #if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
                single = __builtin_amdgcn_mfma_f32_16x16x4f32(single, 0.25f, Tile(0), 0, 0, 0)[0];
            #endif
                y[i] = single;
            }
            """.replace("BLOCK", Integer.toString(BLOCK))
            .replace("FP32_FMAS", Integer.toString(FP32_FMAS))
            .replace("FP64_FMAS", Integer.toString(FP64_FMAS));

    private final Arena arena = Arena.ofAuto();
    private final int warpSize;
    private final MemorySegment function;
    private final MemorySegment arguments = arena.allocate(ADDRESS, 2);

    private HipKernel(Topology.Node node) {
        // HIP compiles for waves of 32 on RDNA, which is what the driver reports there.
        warpSize = node.waveSize();
        Hip.load();
        Hip.check(HipH.hipInit(0), "hipInit");
        MemorySegment code = compile(node.gpu().chip());
        MemorySegment module = Hip.handle("hipModuleLoadData", out -> HipH.hipModuleLoadData(out, code));
        function = Hip.handle(
                "hipModuleGetFunction",
                out -> HipH.hipModuleGetFunction(out, module, arena.allocateFrom("warptally_known")));
        for (int i = 0; i < 2; i++) {
            MemorySegment array = Hip.handle("hipMalloc", out -> HipH.hipMalloc(out, ARRAY_BYTES));
            arguments.setAtIndex(ADDRESS, i, arena.allocateFrom(ADDRESS, array));
        }
    }

    private MemorySegment compile(String architecture) {
        MemorySegment out = arena.allocate(JAVA_LONG);
        checkCompiler(HipH.hiprtcCreateProgram(
                out,
                arena.allocateFrom(SOURCE),
                arena.allocateFrom("known.hip"),
                0,
                MemorySegment.NULL,
                MemorySegment.NULL));
        MemorySegment program = out.get(ADDRESS, 0);
        checkCompiler(HipH.hiprtcCompileProgram(
                program, 1, arena.allocateFrom(ADDRESS, arena.allocateFrom("--offload-arch=" + architecture))));
        checkCompiler(HipH.hiprtcGetCodeSize(program, out));
        MemorySegment code = arena.allocate(out.get(JAVA_LONG, 0), Long.BYTES);
        checkCompiler(HipH.hiprtcGetCode(program, code));
        return code;
    }

    private static void checkCompiler(int status) {
        if (status != HipH.HIPRTC_SUCCESS()) {
            throw new CounterException("hiprtc cannot compile the self-check's kernel: "
                    + HipH.hiprtcGetErrorString(status).getString(0) + ".");
        }
    }

    @Override
    public int warpSize() {
        return warpSize;
    }

    /** The arrays change places, so that both fill with noise. */
    @Override
    public void launch() {
        MemorySegment first = arguments.getAtIndex(ADDRESS, 0);
        arguments.setAtIndex(ADDRESS, 0, arguments.getAtIndex(ADDRESS, 1));
        arguments.setAtIndex(ADDRESS, 1, first);
        Hip.check(
                HipH.hipModuleLaunchKernel(
                        function,
                        THREADS / BLOCK,
                        1,
                        1,
                        BLOCK,
                        1,
                        1,
                        0,
                        MemorySegment.NULL,
                        arguments,
                        MemorySegment.NULL),
                "hipModuleLaunchKernel");
    }

    @Override
    public void await() {
        Hip.check(HipH.hipDeviceSynchronize(), "hipDeviceSynchronize");
    }
}
