package io.github.warptally.e2e.workload;

import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.samples.Pages;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Benchmarks whose page faults are known: 100 an operation, among fixtures that cause far more. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
public class Host {
    public static final int FAULTS = 100;

    static void fault(int hundreds) {
        for (int i = 0; i < hundreds; i++) {
            try (var pages = new Pages(FAULTS)) {
                pages.touch();
            }
        }
    }

    @State(Scope.Thread)
    public static class Heavy {
        @Setup
        @TearDown
        public void trial() {
            fault(50);
        }

        @Setup(Level.Iteration)
        public void before() {
            fault(50);
        }

        @TearDown(Level.Iteration)
        public void after() {
            fault(50);
        }
    }

    @State(Scope.Thread)
    public static class EveryInvocation {
        @Setup(Level.Invocation)
        public void before() {
            fault(2);
        }

        @TearDown(Level.Invocation)
        public void after() {
            fault(1);
        }
    }

    @State(Scope.Benchmark)
    public static class Pool {
        final ExecutorService threads =
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    }

    @State(Scope.Thread)
    public static class Zeros {
        static final long PAGE_BYTES = LinuxH.getpagesize();

        FileChannel file;

        @Setup
        public void open() throws IOException {
            file = FileChannel.open(Path.of("/dev/zero"));
        }
    }

    @State(Scope.Thread)
    public static class Steps {
        final MethodHandle step = Linker.nativeLinker()
                .downcallHandle(
                        SymbolLookup.libraryLookup(System.getenv("LD_PRELOAD"), Arena.global())
                                .findOrThrow("step"),
                        FunctionDescriptor.ofVoid());
    }

    @Benchmark
    public void faults(Heavy fixtures) {
        fault(1);
    }

    /** Half of them are the kernel's, as it copies into fresh pages. */
    @Benchmark
    public void faultsInBothModes(Heavy fixtures, Zeros zeros) throws IOException {
        long bytes = FAULTS / 2 * Zeros.PAGE_BYTES;
        MemorySegment fresh = LinuxH.mmap(
                MemorySegment.NULL,
                bytes,
                LinuxH.PROT_READ() | LinuxH.PROT_WRITE(),
                LinuxH.MAP_PRIVATE() | LinuxH.MAP_ANONYMOUS(),
                -1,
                0);
        zeros.file.read(fresh.asSlice(0, bytes).asByteBuffer());
        LinuxH.munmap(fresh, bytes);
        try (var pages = new Pages(FAULTS / 2)) {
            pages.touch();
        }
    }

    @Benchmark
    @OperationsPerInvocation(10)
    public void betweenFixtures(EveryInvocation fixtures) {
        fault(10);
    }

    @Benchmark
    public void shortBetweenFixtures(EveryInvocation fixtures) {}

    @Benchmark
    public void pooled(Heavy fixtures, Pool pool) throws Exception {
        pool.threads.submit(() -> fault(1)).get();
    }

    /** A thread's own stack takes a few faults more. */
    @Benchmark
    @OperationsPerInvocation(20)
    public void threadEach(Heavy fixtures) throws InterruptedException {
        Thread.ofPlatform().start(() -> fault(20)).join();
    }

    @Benchmark
    public void virtual(Heavy fixtures) throws InterruptedException {
        Thread.ofVirtual().start(() -> fault(1)).join();
    }

    @Benchmark
    public void asleep() throws InterruptedException {
        Thread.sleep(5);
    }

    @Benchmark
    public void collecting() {
        System.gc();
    }

    @Benchmark
    public void busy() {
        Blackhole.consumeCPU(10_000);
    }

    @Benchmark
    public void stepping(Steps steps) throws Throwable {
        steps.step.invokeExact();
    }

    @State(Scope.Thread)
    public static class Factor {
        int value = 3;
    }

    /** About a nanosecond. */
    @Benchmark
    public int multiply(Factor factor) {
        return factor.value *= 31;
    }
}
