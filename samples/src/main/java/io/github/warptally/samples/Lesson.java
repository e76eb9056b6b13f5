package io.github.warptally.samples;

import io.github.warptally.samples.cuda.Build;
import io.github.warptally.samples.cuda.Cuda;
import io.github.warptally.samples.cuda.Kernels;
import io.github.warptally.samples.cuda.Launch;
import io.github.warptally.samples.cuda.WorkQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the lessons share. Each runs its kernel once and checks the output before anything is timed. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"})
public abstract class Lesson {
    /** Checking every element would slow each fork's start. A prime step falls on every place in a tile. */
    static final int CHECK_STEP = 211;

    /** {@code -p build=DEBUG} compiles with {@code -G}. */
    @Param("OPTIMISED")
    public Build build;

    Cuda cuda;
    WorkQueue stream;
    Launch launch;

    @Setup
    public void setUp() {
        cuda = Cuda.primary(0);
        stream = cuda.stream();
        launch = prepare();
        stream.run(launch);
        check();
    }

    @TearDown
    public void tearDown() {
        cuda.close();
    }

    /** Uploads the input, and returns the work of one operation. */
    abstract Launch prepare();

    /** Throws if the output of the first operation is wrong. */
    abstract void check();

    Kernels compile(String file) {
        return cuda.compile(Lesson.class, file, build);
    }

    /** Scattered whole numbers under 2 to the {@code bits}. Small ones add up without rounding, in any order. */
    static int input(int index, int bits) {
        return (index * 0x9E3779B1) >>> (Integer.SIZE - bits);
    }
}
