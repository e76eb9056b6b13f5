package io.github.warptally.nvidia.sampling;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.warptally.bindings.cuda.CudaH;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Selection;
import io.github.warptally.nvidia.driver.CacheFlush;
import io.github.warptally.nvidia.driver.Context;
import io.github.warptally.nvidia.driver.Driver;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Writes the tapes of {@link SampleTape} into a folder. It needs a GPU. */
final class SampleTaping implements SampleBuffer {
    private final SampleBuffer real;
    private final PrintStream tape;
    private int complete;

    private SampleTaping(SampleBuffer real, PrintStream tape) {
        this.real = real;
        this.tape = tape;
    }

    public static void main(String[] args) throws IOException {
        Survey survey = Survey.take(null, List.of(0), new Selection(Metric.SAMPLED, List.of()));
        Plan plan = ((Survey.Countable) survey.devices().getFirst()).plan();
        Context.retainPrimary(0).makeCurrent();
        var kernel = new CacheFlush();
        kernel.run();
        Path folder = Path.of(args[0]);
        tape(folder.resolve("busy.txt.gz"), plan, kernel, 3000, 0, 100);
        tape(folder.resolve("sparse.txt.gz"), plan, kernel, 60, 5_000_000, 2);
        tape(folder.resolve("late-reader.txt.gz"), plan, kernel, 80, 5_000_000, 60);
    }

    private static void tape(Path file, Plan plan, Runnable kernel, int launches, long pauseNanos, int launchesAReading)
            throws IOException {
        // The kernel that empties L2 reads four times its size, with 32 bytes for each of a block's 256 threads.
        int blocks = 4 * (Driver.attribute(0, CudaH.CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE()) / (256 * 32));
        try (var tape = new PrintStream(
                        new GZIPOutputStream(Files.newOutputStream(file)), false, StandardCharsets.UTF_8);
                var stream = new SampleStream(new SampleTaping(SampleImage.start(0, plan), tape), plan)) {
            tape.println("launched " + launches + " " + blocks + " " + plan.chip() + " " + plan.intervalNanos());
            plan.counters().forEach((signal, counter) -> tape.println("counter " + signal + " " + counter));
            var listener = new DeviceCounter(0, plan, _ -> {});
            LockSupport.parkNanos(10_000_000);
            for (int launch = 0; launch < launches; launch++) {
                if (launch % launchesAReading == 0) {
                    stream.drain(listener);
                }
                kernel.run();
                LockSupport.parkNanos(pauseNanos);
            }
            for (int reading = 0; reading < 3; reading++) {
                LockSupport.parkNanos(5_000_000);
                stream.drain(listener);
            }
        }
    }

    @Override
    public void clear() {
        tape.println("clear");
        complete = 0;
        real.clear();
    }

    @Override
    public boolean decode() {
        boolean full = real.decode();
        long begun = real.begun();
        tape.println("decode " + full + " " + begun);
        for (int index = complete; index < begun; index++) {
            double[] values = real.evaluate(index).toArray(JAVA_DOUBLE);
            complete += index == complete && Arrays.stream(values).allMatch(Double::isFinite) ? 1 : 0;
            tape.println("sample " + index + " " + real.endNanos(index) + " "
                    + Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining(" ")));
        }
        return full;
    }

    @Override
    public long begun() {
        return real.begun();
    }

    @Override
    public MemorySegment evaluate(int index) {
        return real.evaluate(index);
    }

    @Override
    public long endNanos(int index) {
        return real.endNanos(index);
    }

    @Override
    public void close() {
        real.close();
    }
}
