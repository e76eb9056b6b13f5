package io.github.warptally.cause;

import static java.util.Objects.requireNonNull;

import io.github.warptally.compare.Judgement;
import io.github.warptally.compare.Row;
import io.github.warptally.metric.Metric;
import io.github.warptally.result.Key;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.run.Ab;
import io.github.warptally.run.UntimedForks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.math3.stat.StatUtils;

/** Runs both sides of one changed row again, under Flight Recorder or with its kernels traced. */
final class RowInspection {
    /** Its message is a sentence for the report. */
    static final class Failure extends Exception {
        Failure(String message) {
            super(message);
        }
    }

    /** One side's time and allocation for each operation. */
    private record Side(Profile time, Profile allocation) {}

    /** How much slower than a fork's best iteration another may be. */
    private static final double STEADY = 1.25;

    private static final double SHOTS_NANOS = 1.5e9;
    /** JMH takes about a millisecond between two. */
    private static final int MOST_SHOTS = 2000;

    private final Key key;
    private final Measurement base;
    private final Measurement head;
    private final boolean timeChanged;
    private final boolean judgedByBest;
    private final UntimedForks forks;

    RowInspection(Row row, UntimedForks forks) {
        key = row.key();
        base = requireNonNull(row.base());
        head = requireNonNull(row.head());
        Judgement time = requireNonNull(row.change()).time();
        timeChanged = time.verdict().changed();
        judgedByBest = time.basis() == Judgement.Basis.BEST;
        this.forks = forks;
    }

    Optional<Diagnosis> diagnose() throws IOException, InterruptedException, Failure {
        if (gpuNanos(base) + gpuNanos(head) == 0 && head.details().kernels().isEmpty()) {
            return inJava();
        }
        double gain = timeChanged ? head.nanosPerOperation() - base.nanosPerOperation() : 0;

        // Time that the GPU gained would show in Java only as a longer wait for it.
        boolean onHost = gain == 0 || (gpuNanos(head) - gpuNanos(base)) / gain < GpuCause.LEAST_SHARE;
        Optional<Diagnosis> onGpu = GpuCause.of(trace(Ab.BASE, base, !onHost), trace(Ab.HEAD, head, !onHost), gain);
        return onGpu.isEmpty() && onHost ? inJava() : onGpu;
    }

    /** 0 if the GPU was idle or not counted. */
    private static double gpuNanos(Measurement side) {
        return Optional.ofNullable(side.metrics().get(Metric.TIME.label()))
                .flatMap(time -> time.in("ns/op"))
                .map(Series::score)
                .filter(Double::isFinite)
                .orElse(0.0);
    }

    /** A look {@code inside} the kernels needs the counters, which tracing does not, so it may be refused alone. */
    private Measurement trace(String side, Measurement timed, boolean details)
            throws IOException, InterruptedException, Failure {
        if (!details && !timed.details().kernels().isEmpty()) {
            return timed;
        }
        String tracing = "gpu-kernels:sass=true" + options("cupti");
        Optional<UntimedForks.Fork> fork = details
                ? forks.run(
                        side,
                        key,
                        List.of(),
                        List.of(
                                "gpu-counters:diagnose=true" + options("cupti|device|sudo"),
                                tracing,
                                "gpu-hotspots:" + options("cupti")))
                : Optional.empty();
        return (fork.isPresent() ? fork : forks.run(side, key, List.of(), List.of(tracing)))
                .orElseThrow(() -> new Failure(side + "'s fork under gpu-kernels failed, or --max-time was over."))
                .result();
    }

    /** Those of the timed forks' GPU profilers whose names match, each after a semicolon. */
    private String options(String names) {
        Map<String, String> options = new TreeMap<>();
        Pattern option = Pattern.compile("(?<=[:;])(" + names + ")=[^;]+");
        forks.profilers().stream()
                .filter(profiler -> !profiler.startsWith("cpu-"))
                .flatMap(profiler -> option.matcher(profiler).results())
                .forEach(found -> options.putIfAbsent(found.group(1), ";" + found.group()));
        return String.join("", options.values());
    }

    private Optional<Diagnosis> inJava() throws IOException, InterruptedException, Failure {
        Optional<String> member = head.members().stream()
                .map(one -> one.key().benchmark().substring(key.benchmark().length() + 1))
                .filter(base.metrics()::containsKey)
                .max(Comparator.comparingDouble(name -> Math.abs(Math.log(nanos(head, name) / nanos(base, name)))));
        Side before = record(Ab.BASE, base, member);
        Side after = record(Ab.HEAD, head, member);
        return JavaCause.of(
                new ProfileChange(before.time, after.time),
                new ProfileChange(before.allocation, after.allocation),
                timeChanged || member.isPresent());
    }

    private static double nanos(Measurement group, String member) {
        return group.scoreUnit()
                .nanosPerOperation(requireNonNull(group.metrics().get(member)).score());
    }

    /**
     * The recording gives the shares, and the timed forks the whole.
     *
     * @param member of a group, whose methods have operations of their own
     */
    private Side record(String side, Measurement timed, Optional<String> member)
            throws IOException, InterruptedException, Failure {
        Path folder = Files.createTempDirectory("warptally-causes");
        try {
            Path file = folder.resolve("fork.jfr");
            Measurement result = recordedFork(side, timed, FlightRecording.jvmOptions(file))
                    .orElseThrow(
                            () -> new Failure(side + "'s fork under Flight Recorder failed, or --max-time was over."))
                    .result();
            if (!Files.isRegularFile(file) || Files.size(file) == 0) {
                throw new Failure("the JVM wrote no recording. It needs Flight Recorder, as in OpenJDK from 8u262 on.");
            }
            FlightRecording recording = FlightRecording.read(file, forks.warmUp(key), steady(result))
                    .orElseThrow(() -> new Failure("its forks are too short for Flight Recorder's samples."));
            if (member.isPresent()) {
                Profile own = recording
                        .time()
                        .where(stack -> stack.frames().getFirst().endsWith("." + member.get()));
                return new Side(own.scaledTo(nanos(timed, member.get())), new Profile());
            }
            return new Side(recording.time().scaledTo(judgedNanos(timed)), allocation(recording, result, timed));
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Shots are repeated until the sampler has enough, unless there is only one: that measures a first call. */
    private Optional<UntimedForks.Fork> recordedFork(String side, Measurement timed, List<String> options)
            throws IOException, InterruptedException {
        int shots = key.mode().equals("ss") ? iterationNanos(timed, 0).length : 0;
        return shots > 1
                ? forks.runShots(
                        side,
                        key,
                        options,
                        Math.clamp(
                                Math.round(SHOTS_NANOS / timed.nanosPerOperation()),
                                shots,
                                Math.max(shots, MOST_SHOTS)))
                : forks.run(side, key, options, List.of());
    }

    /** Recording slows the JIT down, and an iteration that is not yet compiled spends its time elsewhere. */
    private static List<Boolean> steady(Measurement fork) {
        double best = StatUtils.min(iterationNanos(fork, 0));
        return fork.key().mode().equals("ss")
                ? List.of(true)
                : Arrays.stream(iterationNanos(fork, 0))
                        .mapToObj(nanos -> nanos <= STEADY * best)
                        .toList();
    }

    private static double steadyNanos(Measurement fork) {
        double[] nanos = iterationNanos(fork, 0);
        double best = StatUtils.min(nanos);
        return Arrays.stream(nanos)
                .filter(one -> one <= STEADY * best)
                .average()
                .orElse(best);
    }

    private static double[] iterationNanos(Measurement side, int fork) {
        return Arrays.stream(side.score().forks().fork(fork))
                .map(side.scoreUnit()::nanosPerOperation)
                .toArray();
    }

    /** Noise in a side's score would count as a gain of every method, and most of all of the heaviest. */
    private double judgedNanos(Measurement side) {
        return judgedByBest
                ? StatUtils.percentile(
                        IntStream.range(0, side.score().forks().count())
                                .mapToDouble(fork -> StatUtils.min(iterationNanos(side, fork)))
                                .toArray(),
                        50)
                : side.nanosPerOperation();
    }

    private Profile allocation(FlightRecording recording, Measurement result, Measurement timed) {
        Series counted = timed.metrics().get("gc.alloc.rate.norm");
        if (counted != null && Double.isFinite(counted.score())) {
            return recording.allocation().scaledTo(counted.score());
        }
        // A throughput is that of all threads together.
        double threadNanos = steadyNanos(result) * (result.scoreUnit().throughput() ? key.threads() : 1);
        return recording.allocation().times(threadNanos / recording.time().total());
    }
}
