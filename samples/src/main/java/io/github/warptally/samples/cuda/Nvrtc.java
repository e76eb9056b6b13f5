package io.github.warptally.samples.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import io.github.warptally.bindings.nvrtc.NvrtcH;
import io.github.warptally.counter.CounterException;
import io.github.warptally.ffi.ToolkitLibrary;
import io.github.warptally.ffi.ToolkitSearch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Compiles CUDA C++ with the toolkit's run-time compiler, so that building the samples needs no toolkit. */
public final class Nvrtc {
    private static boolean loaded;

    private Nvrtc() {}

    /** Machine code for one architecture, such as 90, from a source file that lies beside {@code owner}. */
    public static MemorySegment compile(Class<?> owner, String file, int architecture, Build build, Arena arena) {
        load();
        MemorySegment out = arena.allocate(JAVA_LONG);
        MemorySegment holder = arena.allocate(ADDRESS);
        check(NvrtcH.nvrtcCreateProgram(
                holder,
                arena.allocateFrom(source(owner, file)),
                arena.allocateFrom(file),
                0,
                MemorySegment.NULL,
                MemorySegment.NULL));
        MemorySegment program = holder.get(ADDRESS, 0);
        try {
            MemorySegment options = arena.allocate(ADDRESS, 2);
            options.setAtIndex(ADDRESS, 0, arena.allocateFrom("-arch=sm_" + architecture));
            options.setAtIndex(ADDRESS, 1, arena.allocateFrom(build.option()));
            if (NvrtcH.nvrtcCompileProgram(program, 2, options) != NvrtcH.NVRTC_SUCCESS()) {
                check(NvrtcH.nvrtcGetProgramLogSize(program, out));
                MemorySegment log = arena.allocate(out.get(JAVA_LONG, 0));
                check(NvrtcH.nvrtcGetProgramLog(program, log));
                throw new CounterException(file + " does not compile:\n" + log.getString(0));
            }
            check(NvrtcH.nvrtcGetCUBINSize(program, out));
            MemorySegment code = arena.allocate(out.get(JAVA_LONG, 0), Long.BYTES);
            check(NvrtcH.nvrtcGetCUBIN(program, code));
            return code;
        } finally {
            NvrtcH.nvrtcDestroyProgram(holder);
        }
    }

    private static synchronized void load() {
        if (loaded) {
            return;
        }
        Path library = ToolkitSearch.onThisMachine().find("nvrtc").stream()
                .findFirst()
                .orElseThrow(() -> new CounterException(
                        "No NVRTC, which the samples compile their kernels with. Install it with the CUDA toolkit,"
                                + " 'conda install -c conda-forge cuda-nvrtc' or 'pip install nvidia-cuda-nvrtc'."));
        ToolkitLibrary.load(library, "libnvrtc-builtins.so.*");
        loaded = true;
    }

    private static String source(Class<?> owner, String file) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(int status) {
        if (status != NvrtcH.NVRTC_SUCCESS()) {
            throw new CounterException(
                    "NVRTC failed: " + NvrtcH.nvrtcGetErrorString(status).getString(0));
        }
    }
}
