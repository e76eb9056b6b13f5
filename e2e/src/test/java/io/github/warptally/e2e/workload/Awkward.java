package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Cuda;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** Benchmarks that go wrong, or that make it hard to tell whose work is whose. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Awkward {
    @State(Scope.Thread)
    public static class OneThreadFails {
        @Setup(Level.Iteration)
        public void fail(ThreadParams thread) throws InterruptedException {
            if (thread.getThreadIndex() == 1) {
                Thread.sleep(100);
                throw new IllegalStateException("the user's own fault");
            }
        }
    }

    @State(Scope.Benchmark)
    public static class Restless {
        @Setup
        public void launchForever() throws InterruptedException {
            var started = new CountDownLatch(1);
            Thread.ofPlatform().daemon().start(() -> {
                var rig = new Rig(Cuda.primary(0));
                while (true) {
                    // Seconds of work, so that the GPU stays busy while a loaded machine keeps this thread waiting.
                    rig.stream.submit(rig.heavy.times(8000));
                    started.countDown();
                }
            });
            started.await();
        }
    }

    @State(Scope.Thread)
    public static class TwoDevices {
        Rig first;
        Rig second;

        @Setup
        public void open() {
            first = new Rig(Cuda.primary(0));
            second = new Rig(Cuda.primary(1));
        }
    }

    @State(Scope.Thread)
    public static class Lazy {
        Rig rig;
    }

    /** Has the whole JVM stopped for two seconds, as a long collection does. */
    @State(Scope.Thread)
    public static class Freezer {
        Rig rig;

        @Setup
        public void open() throws IOException {
            rig = new Rig(Cuda.primary(0));
            new ProcessBuilder("sh", "-c", "sleep 0.2; kill -STOP $PPID; sleep 2; kill -CONT $PPID").start();
        }
    }

    @Benchmark
    public void frozen(Freezer state) {
        state.rig.stream.run(state.rig.light);
    }

    @State(Scope.Thread)
    public static class FailsLater {
        int iterations;

        @Setup(Level.Iteration)
        public void count() {
            iterations++;
        }
    }

    @Benchmark
    public void throwing(FailsLater state) {
        if (state.iterations == 2) {
            throw new IllegalStateException("the user's own fault");
        }
    }

    @Benchmark
    public void failingSetUp(OneThreadFails state) {}

    @Benchmark
    public void restless(Restless state) {}

    @Benchmark
    public void bothDevices(TwoDevices devices) {
        devices.first.stream.submit(devices.first.light);
        devices.second.stream.run(devices.second.light);
        devices.first.stream.await();
    }

    @Benchmark
    public void oneOfTwoDevices(TwoDevices devices) {
        devices.second.stream.run(devices.second.heavy);
    }

    @Benchmark
    public void lateSecondDevice(Lazy lazy) {
        if (lazy.rig == null) {
            lazy.rig = new Rig(Cuda.primary(1));
        }
        lazy.rig.stream.run(lazy.rig.light);
    }
}
