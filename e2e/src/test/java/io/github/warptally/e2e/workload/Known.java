package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.WorkQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.GroupThreads;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Benchmarks whose counts follow from their launches. Unless it says otherwise, an operation is one light kernel. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Known {
    /** Its fixtures launch far more than an iteration's first operations do. */
    @State(Scope.Thread)
    public static class Device {

        Rig rig;
        WorkQueue second;
        Launch graph;

        @Setup
        public void open() {
            rig = new Rig(context());
            second = rig.cuda.stream();
            graph = rig.stream.graphOf(rig.light.times(10));
            stir();
        }

        Cuda context() {
            return Cuda.primary(Integer.getInteger("device", 0));
        }

        @Setup(Level.Iteration)
        public void stirBefore() {
            stir();
        }

        @TearDown(Level.Iteration)
        public void stirAfter() {
            stir();
        }

        void stir() {
            rig.stream.run(rig.heavy.times(20));
        }

        void once() {
            rig.stream.run(rig.light);
        }
    }

    public static class SeparateContext extends Device {
        @Override
        Cuda context() {
            return Cuda.separate(Integer.getInteger("device", 0));
        }
    }

    /** Its fixtures do not wait, so their work is still queued when an iteration begins. */
    public static class Unawaited extends Device {
        @Override
        void stir() {
            rig.stream.submit(rig.heavy.times(60));
        }
    }

    public static class EveryInvocation extends Device {
        @Setup(Level.Invocation)
        public void flush() {
            rig.stream.run(rig.heavy);
        }
    }

    /** A context that no worker ever has current, as with a library that has threads of its own. */
    @State(Scope.Thread)
    public static class Elsewhere {
        ExecutorService thread;
        Rig rig;

        @Setup
        public void open() throws Exception {
            thread = Executors.newSingleThreadExecutor(
                    Thread.ofPlatform().daemon().factory());
            rig = thread.submit(() -> new Rig(Cuda.separate(0))).get();
        }
    }

    @Benchmark
    public void plain(Device device) {
        device.once();
    }

    @Benchmark
    public void behindFixtures(Unawaited device) {
        device.once();
    }

    @Benchmark
    @OperationsPerInvocation(4)
    public void fourOperations(Device device) {
        device.rig.stream.run(device.rig.light.times(4));
    }

    @Benchmark
    @OperationsPerInvocation(2)
    public void twoStreams(Device device) {
        device.second.submit(device.rig.light);
        device.once();
        device.second.await();
    }

    @Benchmark
    @OperationsPerInvocation(10)
    public void graph(Device device) {
        device.rig.stream.run(device.graph);
    }

    @Benchmark
    public void separateContext(SeparateContext device) {
        device.once();
    }

    @Benchmark
    @Group("pair")
    @GroupThreads(2)
    public void eager(Device device) {
        device.once();
    }

    @Benchmark
    @Group("pair")
    public void slow(Device device) throws InterruptedException {
        device.once();
        Thread.sleep(3);
    }

    /** Leaves the GPU idle for most samples, and stops the whole JVM now and then. */
    @Benchmark
    public void sparse(Device device) throws InterruptedException {
        device.once();
        System.gc();
        Thread.sleep(5);
    }

    /** One heavy kernel. */
    @Benchmark
    public void queued(Device device) {
        device.rig.stream.submit(device.rig.heavy);
    }

    /** One heavy kernel. */
    @Benchmark
    public void queuedElsewhere(Elsewhere other) throws Exception {
        other.thread.submit(() -> other.rig.stream.submit(other.rig.heavy)).get();
    }

    /** Two light kernels. The driver loads the second's code at its first use, while the first is queued. */
    @Benchmark
    public void lateLoad(Device device) {
        device.rig.stream.submit(device.rig.light);
        device.rig.stream.run(device.rig.bind("fp64", Rig.BLOCKS, device.rig.out));
    }

    public static class Growing extends Device {
        int launches;

        @Setup(Level.Iteration)
        public void grow() {
            launches++;
        }
    }

    /** Does more in each iteration. */
    @Benchmark
    public void growing(Growing device) {
        device.rig.stream.run(device.rig.light.times(device.launches));
    }

    @Benchmark
    public void everyInvocation(EveryInvocation device) {
        device.once();
    }

    @State(Scope.Thread)
    public static class HostFixture {
        @Setup(Level.Invocation)
        public void think() {
            Blackhole.consumeCPU(100);
        }
    }

    @Benchmark
    public void idleBetweenFixtures(HostFixture fixture) {
        Blackhole.consumeCPU(100);
    }

    @Benchmark
    public void nothing() {
        Blackhole.consumeCPU(100);
    }
}
