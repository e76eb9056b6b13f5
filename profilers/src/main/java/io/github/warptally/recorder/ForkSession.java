package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Tally;
import io.github.warptally.recorder.options.CountingPlan;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.ForkMessage;
import io.github.warptally.relay.protocol.Value;
import io.github.warptally.relay.protocol.WindowFault;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Answers one fork, for all of its profilers. It takes only numbers from it. */
final class ForkSession implements AutoCloseable {
    /** The longest wait for an untimed fork's queue. */
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(60);

    private static final AtomicInteger FORKS = new AtomicInteger();

    private final CounterPool pool;
    private final Benchmark benchmark;
    private final ExternalCounters.Fork fork;
    private final PipePair pipes;
    private final CompletableFuture<Optional<Reason>> ending;

    /** The windows nest in this order, so that the processor is not charged for waiting on the GPU. */
    private final TreeMap<ProfilerKind, CountedIterations> profilers = new TreeMap<>();

    private int stage;

    /** The iterations of one profiler, with one tally for each that JMH measured. */
    record Counts(List<Tally> iterations, ExternalCounters.Provenance provenance) implements Serializable {
        static Counts withheld(int iterations, Reason reason) {
            return new Counts(
                    Collections.nCopies(iterations, Tally.withheld(reason)), ExternalCounters.Provenance.NONE);
        }
    }

    ForkSession(CounterPool pool, Benchmark benchmark, boolean timed, boolean invocationFixtures) {
        this.pool = pool;
        this.benchmark = benchmark;
        fork = new ExternalCounters.Fork(
                timed,
                benchmark.singleShot ? 0 : benchmark.measurement.nanos,
                invocationFixtures,
                // Half of JMH's timeout, so that it does not interrupt the workers over a wait of ours.
                Collections.min(List.of(LONGEST_DRAIN, Duration.ofNanos(benchmark.timeoutNanos / 2))));
        try {
            pipes = new PipePair(
                    Recorder.FOLDER.resolve("fork" + FORKS.incrementAndGet()).toString());
        } catch (IOException e) {
            throw new CounterException("The recorder has no channel for the fork: " + e.getMessage());
        }
        pool.forkStarts();
        ending = pipes.serve(this::serve).whenComplete((_, _) -> pool.forkEnded());
    }

    String jvmOption() {
        return "-D" + ForkMessage.ADDRESS_PROPERTY + "=" + pipes.address();
    }

    synchronized void add(ProfilerKind kind, CountingPlan plan) {
        profilers.put(kind, new CountedIterations(pool.handle(requireNonNull(plan.timed())), plan, fork));
    }

    private void serve(Channel channel) throws IOException {
        int message = channel.in.readUnsignedByte();
        synchronized (this) {
            boolean reply = false;
            switch (message) {
                case ForkMessage.HELLO -> reply = greet(channel);
                case ForkMessage.OPEN -> open(channel);
                case ForkMessage.CLOSE -> {
                    long openNanos = channel.in.readLong();
                    counting().reversed().forEach(profiler -> profiler.close(openNanos));
                }
                case ForkMessage.RESULTS -> sendResults(channel);
                default -> throw new IOException("The fork sent the unknown message " + message + ".");
            }
            channel.out.writeBoolean(reply);
            channel.out.flush();
        }
    }

    private boolean greet(Channel channel) throws IOException {
        channel.requireVersion();
        int process = channel.in.readInt();
        int mainThread = channel.in.readInt();
        profilers.values().forEach(profiler -> profiler.attach(process, mainThread));
        return profilers.values().stream().anyMatch(CountedIterations::needsWorkers);
    }

    private void open(Channel channel) throws IOException {
        stage = channel.in.readUnsignedByte();
        List<Integer> workers = new ArrayList<>();
        for (int left = channel.in.readInt(); left > 0; left--) {
            workers.add(channel.in.readInt());
        }
        for (CountedIterations profiler : counting()) {
            if (profiler.equals(profilers.get(ProfilerKind.CPU_COUNTERS))) {
                channel.out.writeBoolean(true);
                channel.out.flush();
            }
            profiler.open(stage == ForkMessage.MEASUREMENT, workers);
        }
    }

    private List<CountedIterations> counting() {
        return stage == ForkMessage.REHEARSAL ? List.of() : List.copyOf(profilers.values());
    }

    private void sendResults(Channel channel) throws IOException {
        double operations = channel.in.readDouble();
        WindowFault fault = WindowFault.valueOf(channel.in.readUTF());
        for (CountedIterations profiler : counting()) {
            for (Value value :
                    Values.of(profiler.complete(operations, fault, stage == ForkMessage.MEASUREMENT), benchmark)) {
                channel.out.writeBoolean(true);
                value.write(channel.out);
            }
        }
    }

    /** After the fork has exited. JMH drops an iteration that threw, even in its teardown. */
    synchronized Counts finish(ProfilerKind kind, int iterations) {
        CountedIterations profiler = requireNonNull(profilers.get(kind));
        Tally absent = Tally.withheld(ending.getNow(Optional.empty()).orElse(Obstacle.LOOP_NOT_FOUND));
        return new Counts(
                Stream.concat(profiler.measured().stream(), Stream.generate(() -> absent))
                        .limit(iterations)
                        .toList(),
                profiler.finish());
    }

    @Override
    public void close() {
        pipes.close();
    }
}
