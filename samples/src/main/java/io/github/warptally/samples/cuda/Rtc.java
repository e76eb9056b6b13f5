package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import io.github.warptally.amd.Hip;
import io.github.warptally.bindings.hip.HipH;
import io.github.warptally.bindings.nvrtc.NvrtcH;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** The vendors' run-time compilers, so that building the samples needs no toolkit. Both succeed with 0. */
public enum Rtc {
    NVRTC {
        @Override
        void load() {
            Path library = ToolkitSearch.onThisMachine().find("nvrtc").stream()
                    .findFirst()
                    .orElseThrow(
                            () -> new CounterException(
                                    "No NVRTC, which the samples compile their kernels with. Install it with the CUDA toolkit,"
                                            + " 'conda install -c conda-forge cuda-nvrtc' or 'pip install nvidia-cuda-nvrtc'."));
            ToolkitLibrary.load(library, "libnvrtc-builtins.so.*");
        }

        @Override
        Calls calls() {
            return new Calls(
                    NvrtcH::nvrtcCreateProgram,
                    NvrtcH::nvrtcCompileProgram,
                    NvrtcH::nvrtcGetProgramLogSize,
                    NvrtcH::nvrtcGetProgramLog,
                    NvrtcH::nvrtcGetCUBINSize,
                    NvrtcH::nvrtcGetCUBIN,
                    NvrtcH::nvrtcDestroyProgram,
                    NvrtcH::nvrtcGetErrorString);
        }

        @Override
        List<String> options(String architecture, Build build) {
            return List.of("-arch=" + architecture, build == Build.DEBUG ? "-G" : "-lineinfo");
        }
    },
    HIPRTC {
        @Override
        void load() {
            Hip.load();
        }

        @Override
        Calls calls() {
            return new Calls(
                    HipH::hiprtcCreateProgram,
                    HipH::hiprtcCompileProgram,
                    HipH::hiprtcGetProgramLogSize,
                    HipH::hiprtcGetProgramLog,
                    HipH::hiprtcGetCodeSize,
                    HipH::hiprtcGetCode,
                    HipH::hiprtcDestroyProgram,
                    HipH::hiprtcGetErrorString);
        }

        @Override
        List<String> options(String architecture, Build build) {
            return List.of("--offload-arch=" + architecture, build == Build.DEBUG ? "-O0" : "-O3");
        }
    };

    interface Create {
        int call(
                MemorySegment program,
                MemorySegment source,
                MemorySegment name,
                int headers,
                MemorySegment texts,
                MemorySegment names);
    }

    interface Compile {
        int call(MemorySegment program, int count, MemorySegment options);
    }

    interface Get {
        int call(MemorySegment program, MemorySegment out);
    }

    record Calls(
            Create create,
            Compile compile,
            Get logSize,
            Get log,
            Get codeSize,
            Get code,
            ToIntFunction<MemorySegment> destroy,
            IntFunction<MemorySegment> error) {}

    abstract void load();

    abstract Calls calls();

    abstract List<String> options(String architecture, Build build);

    /** Machine code for one architecture, such as sm_90 or gfx90a, from a source file that lies beside {@code owner}. */
    public MemorySegment compile(Class<?> owner, String file, String architecture, Build build, Arena arena) {
        load();
        Calls calls = calls();
        MemorySegment holder = arena.allocate(ADDRESS);
        check(calls.create.call(
                holder,
                arena.allocateFrom(source(owner, file)),
                arena.allocateFrom(file),
                0,
                MemorySegment.NULL,
                MemorySegment.NULL));
        MemorySegment program = holder.get(ADDRESS, 0);
        try {
            List<String> options = options(architecture, build);
            MemorySegment pointers = arena.allocate(ADDRESS, options.size());
            for (int i = 0; i < options.size(); i++) {
                pointers.setAtIndex(ADDRESS, i, arena.allocateFrom(options.get(i)));
            }
            if (calls.compile.call(program, options.size(), pointers) != 0) {
                throw new CounterException(file + " does not compile for " + architecture + ":\n"
                        + fetch(program, calls.logSize, calls.log, arena).getString(0));
            }
            return fetch(program, calls.codeSize, calls.code, arena);
        } finally {
            var _ = calls.destroy.applyAsInt(holder);
        }
    }

    private MemorySegment fetch(MemorySegment program, Get size, Get content, Arena arena) {
        MemorySegment out = arena.allocate(JAVA_LONG);
        check(size.call(program, out));
        // One of the two ends its log with a zero.
        MemorySegment bytes = arena.allocate(out.get(JAVA_LONG, 0) + 1, Long.BYTES);
        check(content.call(program, bytes));
        return bytes;
    }

    private static String source(Class<?> owner, String file) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void check(int status) {
        if (status != 0) {
            throw new CounterException(
                    this + " failed: " + calls().error.apply(status).getString(0));
        }
    }
}
