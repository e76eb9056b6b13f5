package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Cuda;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Benchmarks that are many times slower in a build that has the resource {@link #MARK}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Planted {
    public static final String MARK = "planted";

    private static final boolean SLOW = Planted.class.getResource("/" + MARK) != null;

    @State(Scope.Thread)
    public static class Device {
        Rig rig;

        @Setup
        public void open() {
            rig = new Rig(Cuda.primary(0));
        }
    }

    @Benchmark
    public long java() {
        return mix() + (SLOW ? copy() : 0);
    }

    private static long mix() {
        long hash = 1;
        for (int i = 0; i < 200; i++) {
            hash = 31 * hash + (i ^ hash >> 7);
        }
        return hash;
    }

    private static long copy() {
        long sum = 0;
        for (int i = 0; i < 100; i++) {
            int[] values = new int[1000];
            for (int j = 0; j < values.length; j++) {
                values[(i + j) % values.length] = j;
                sum += j;
            }
        }
        return sum;
    }

    @Benchmark
    public void kernel(Device device) {
        device.rig.stream.run(SLOW ? device.rig.heavy : device.rig.light);
    }
}
