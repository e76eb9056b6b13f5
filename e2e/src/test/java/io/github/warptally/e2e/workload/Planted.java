package io.github.warptally.e2e.workload;

import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Floats;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.Size;
import io.github.warptally.samples.cuda.WorkQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    private static final Pattern WORD = Pattern.compile("[a-z]+[0-9]*");

    @State(Scope.Thread)
    public static class Device {
        Rig rig;

        @Setup
        public void open() {
            rig = new Rig(Cuda.primary(0));
        }
    }

    /** The kernels of planted.cu, which a build may replace. */
    @State(Scope.Thread)
    public static class Pipeline {
        private static final int LENGTH = 1 << 22;
        private static final int BLOCK = 256;

        final MemorySegment settings = Arena.ofAuto().allocate(24);
        final Map<String, Launch> launches = new HashMap<>();
        WorkQueue stream;
        Floats in;
        Launch scale;
        Launch tiny;

        @Setup
        public void open() {
            Cuda cuda = Cuda.primary(0);
            stream = cuda.stream();
            in = cuda.allocate(LENGTH);
            Floats out = cuda.allocate(LENGTH);
            Kernels kernels = cuda.compile(Planted.class, "planted.cu", Build.OPTIMISED);
            BiFunction<String, Integer, Launch> bind =
                    (name, blocks) -> kernels.bind(name, Size.of(blocks), Size.of(BLOCK), in, out, 1f);
            List.of("column_sums", "pack", "window", "polynomial")
                    .forEach(name -> launches.put(name, bind.apply(name, LENGTH / BLOCK)));
            scale = bind.apply("scale", SLOW ? 16 : 2048);
            tiny = bind.apply("pack", 1);
        }

        void run(String kernel) {
            stream.run(launches.get(kernel));
        }
    }

    @State(Scope.Thread)
    public static class Words {
        final List<String> list =
                IntStream.range(0, 500).mapToObj(i -> "word" + i).toList();
        final Set<String> set = new HashSet<>(list);
        private int turn;

        String next() {
            turn = (turn + 1) % list.size();
            return list.get(turn);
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
    public boolean validate(Words words) {
        String word = words.next();
        return SLOW ? matchesAnew(word) : WORD.matcher(word).matches();
    }

    private static boolean matchesAnew(String word) {
        return word.matches(WORD.pattern());
    }

    @Benchmark
    public boolean lookUp(Words words) {
        return isKnown(SLOW ? words.list : words.set, words.next());
    }

    private static boolean isKnown(Collection<String> known, String word) {
        return known.contains(word);
    }

    @Benchmark
    public void fewerBlocks(Pipeline gpu) {
        gpu.stream.run(gpu.scale);
    }

    @Benchmark
    public void conflicts(Pipeline gpu) {
        gpu.run("column_sums");
    }

    @Benchmark
    public void scatter(Pipeline gpu) {
        gpu.run("pack");
    }

    @Benchmark
    public void spills(Pipeline gpu) {
        gpu.run("window");
    }

    @Benchmark
    public void doubles(Pipeline gpu) {
        gpu.run("polynomial");
    }

    @Benchmark
    public void upload(Pipeline gpu) {
        if (SLOW) {
            gpu.in.copyFrom(gpu.settings);
        }
        gpu.stream.run(gpu.tiny);
    }

    @Benchmark
    public void waits(Pipeline gpu) {
        for (int i = 0; i < 4; i++) {
            gpu.stream.submit(gpu.tiny);
            if (SLOW) {
                gpu.stream.await();
            }
        }
        gpu.stream.run(gpu.tiny);
    }

    @Benchmark
    public void kernel(Device device) {
        device.rig.stream.run(SLOW ? device.rig.heavy : device.rig.light);
    }
}
