package io.github.warptally.relay.fork;

import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.ForkMessage;
import io.github.warptally.relay.protocol.Value;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * Tells the recorder where each iteration starts and ends, for all of a fork's profilers at once. If the recorder is
 * lost, the benchmark goes on, and the host gives the cause.
 */
public final class ForkRelay implements Window.Edges {
    private static final @Nullable String ADDRESS = System.getProperty(ForkMessage.ADDRESS_PROPERTY);
    private static final long LONGEST_AWAKE_NANOS = 50_000_000;
    private static final ForkRelay RELAY = new ForkRelay();

    private final List<Integer> workers = new ArrayList<>();
    private @Nullable Channel channel;
    private @Nullable Window window;
    private boolean greeted;
    private volatile boolean threadsWanted;
    private int stage = ForkMessage.REHEARSAL;

    private ForkRelay() {}

    public static boolean isInFork() {
        return ADDRESS != null;
    }

    public static void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (ADDRESS != null && !ADDRESS.isEmpty()) {
            RELAY.prepare(ADDRESS, benchmark, iteration);
        }
    }

    /** The first profiler that asks gets the results of all. */
    public static List<MetricResult> afterIteration() {
        return RELAY.results();
    }

    private synchronized void prepare(String address, BenchmarkParams benchmark, IterationParams iteration) {
        if (!greeted) {
            greeted = true;
            greet(address);
            Window.rehearse(this, benchmark, iteration);
        }
        stage = iteration.getType() == IterationType.MEASUREMENT ? ForkMessage.MEASUREMENT : ForkMessage.WARM_UP;
        workers.clear();
        window = Window.prepare(this, benchmark, iteration);
    }

    private void greet(String address) {
        try {
            Channel recorder = Channel.connect(address);
            recorder.out.write(ForkMessage.HELLO);
            recorder.out.writeInt(Channel.VERSION);
            recorder.out.writeInt(kernelId("/proc/self/stat"));
            recorder.out.writeInt(kernelId("/proc/thread-self/stat"));
            threadsWanted = await(recorder);
            channel = recorder;
        } catch (IOException e) {
            channel = null;
        }
    }

    /** The number with which such a file begins. Java 8 has no call that gives it. */
    private static int kernelId(String statFile) throws IOException {
        try (FileInputStream stat = new FileInputStream(statFile)) {
            int id = 0;
            for (int digit = stat.read(); digit >= '0' && digit <= '9'; digit = stat.read()) {
                id = 10 * id + digit - '0';
            }
            return id;
        }
    }

    @Override
    public void entering() {
        if (threadsWanted) {
            noteWorker();
        }
    }

    private synchronized void noteWorker() {
        try {
            workers.add(
                    Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")
                            ? ForkMessage.VIRTUAL_THREAD
                            : kernelId("/proc/thread-self/stat"));
        } catch (IOException e) {
            channel = null;
        }
    }

    @Override
    public synchronized void open() {
        try {
            if (channel != null) {
                channel.out.write(ForkMessage.OPEN);
                channel.out.write(stage);
                channel.out.writeInt(workers.size());
                for (int i = 0; i < workers.size(); i++) {
                    channel.out.writeInt(workers.get(i));
                }
                stayAwake(channel);
                if (await(channel)) {
                    await(channel);
                }
            }
        } catch (IOException e) {
            channel = null;
        }
    }

    @Override
    public void leaving() {}

    @Override
    public synchronized void close(long openNanos) {
        try {
            if (channel != null) {
                channel.out.write(ForkMessage.CLOSE);
                channel.out.writeLong(openNanos);
                await(channel);
            }
        } catch (IOException e) {
            channel = null;
        }
    }

    /** A core that sleeps through the GPU's few milliseconds is cold afterwards, and a short shot slower for it. */
    @SuppressWarnings("ThreadPriorityCheck") // The recorder may need this very core.
    private static void stayAwake(Channel recorder) throws IOException {
        recorder.out.flush();
        long deadline = System.nanoTime() + LONGEST_AWAKE_NANOS;
        while (!recorder.hasReply() && System.nanoTime() - deadline < 0) {
            Thread.yield();
        }
    }

    private static boolean await(Channel recorder) throws IOException {
        recorder.out.flush();
        return recorder.in.readBoolean();
    }

    private synchronized List<MetricResult> results() {
        List<MetricResult> results = new ArrayList<>();
        Window ended = window;
        window = null;
        try {
            if (channel != null && ended != null && ended.isClosed()) {
                channel.out.write(ForkMessage.RESULTS);
                channel.out.writeDouble(ended.operations());
                channel.out.writeUTF(ended.fault().name());
                while (await(channel)) {
                    results.add(new MetricResult(Value.read(channel.in)));
                }
            }
        } catch (IOException e) {
            channel = null;
            results.clear();
        }
        return results;
    }
}
