package io.github.warptally.recorder;

import static java.util.Objects.requireNonNull;

import io.github.warptally.child.ChildJvm;
import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.counting.UntimedResults;
import io.github.warptally.diagnosis.Findings;
import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Reading;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.recorder.journal.ForkRecord;
import io.github.warptally.recorder.journal.Journal;
import io.github.warptally.recorder.options.CountingPlan;
import io.github.warptally.recorder.options.ProfilerKind;
import io.github.warptally.recorder.options.UntriedChips;
import io.github.warptally.recorder.rewriting.GeneratedClasses;
import io.github.warptally.relay.host.RecorderJava;
import io.github.warptally.relay.protocol.Benchmark;
import io.github.warptally.relay.protocol.Channel;
import io.github.warptally.relay.protocol.ForkMessage;
import io.github.warptally.relay.protocol.Reply;
import io.github.warptally.relay.protocol.Request;
import io.github.warptally.relay.protocol.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of JMH: it equips each fork, has counted afterwards what the fork could not, and keeps the journal. */
final class RunSession implements AutoCloseable {
    private final CounterPool pool;
    private final Request.Hello host;
    private final Request.Run run;
    private final Path workingFolder;
    private final Journal journal;
    private final Map<ProfilerKind, CountingPlan> plans = new EnumMap<>(ProfilerKind.class);
    private final FurtherSets furtherSets;
    private @Nullable GeneratedClasses classes;
    private @Nullable ForkSession fork;
    private long forkStartNanos;

    RunSession(CounterPool pool, Request.Hello host, Request.Run run) throws IOException {
        this.pool = pool;
        this.host = host;
        this.run = run;
        furtherSets = new FurtherSets(pool, host);
        workingFolder = Path.of(host.workingFolder);
        journal = new Journal(run.resultFile == null ? null : workingFolder.resolve(run.resultFile), run.silent);
        for (byte[] record : run.records) {
            journal.restore((ForkRecord) Channel.fromBytes(record));
        }
    }

    Reply.Equipment equip(Request.Equip request) {
        if (request.firstOfFork) {
            closeFork();
            forkStartNanos = System.nanoTime();
        }
        ProfilerKind kind = ProfilerKind.named(request.profiler.profiler);
        CountingPlan plan = plans.computeIfAbsent(
                kind,
                _ -> UntriedChips.vet(
                        kind.parse(request.profiler.options, workingFolder).plan(pool), pool));
        GeneratedClasses generated = classesOf(request.benchmark);
        if (plan.timed() != null) {
            if (fork == null) {
                fork = new ForkSession(pool, request.benchmark, true, generated.hasInvocationFixtures());
            }
            furtherSets.beforeFork(plan, request.benchmark);
            fork.add(kind, plan);
        }
        List<String> options =
                new ArrayList<>(List.of(fork == null ? "-D" + ForkMessage.ADDRESS_PROPERTY + "=" : fork.jvmOption()));
        // Only where it is needed, since a JVM that is given it starts without some of its archived classes.
        if (generated.usesColdCache() && RecorderJava.feature(request.benchmark.jdkVersion) >= RecorderJava.OLDEST) {
            options.add(ChildJvm.NATIVE_ACCESS);
        }
        return new Reply.Equipment(
                options, fork == null ? null : generated.forFork().toString());
    }

    private GeneratedClasses classesOf(Benchmark benchmark) {
        if (classes != null && !classes.name().equals(benchmark.generatedClass)) {
            classes.close();
            classes = null;
        }
        if (classes == null) {
            classes = new GeneratedClasses(benchmark.generatedClass, run.classPath, workingFolder);
        }
        return classes;
    }

    Reply.Outcome finish(Request.Finish request) throws IOException {
        ProfilerKind kind = ProfilerKind.named(request.profiler.profiler);
        try {
            return request.loss == null ? complete(kind, request) : recordLoss(kind, request, request.loss);
        } finally {
            if (host.takesTurns) {
                pool.release();
            }
        }
    }

    private Reply.Outcome complete(ProfilerKind kind, Request.Finish request) throws IOException {
        CountingPlan plan = requireNonNull(plans.get(kind));
        int iterations = request.scores.iterations.length;
        ForkSession.Counts counts = plan.timed() == null
                ? ForkSession.Counts.withheld(iterations, plan.whyUntimed())
                : requireNonNull(fork).finish(kind, iterations);
        Reason refusal = counts.provenance().refusal();
        if (refusal != null && request.mayRefuse) {
            throw new CounterException(refusal);
        }
        if (request.scores.number <= 0) {
            return new Reply.Outcome(List.of(), List.of(), null);
        }
        var untimed = new UntimedJvms(
                pool,
                host,
                run.classPath,
                classesOf(request.benchmark),
                request.benchmark,
                Duration.ofNanos(System.nanoTime() - forkStartNanos));
        ForkSession.Counts again = counts.iterations().stream().anyMatch(Tally::isDeferred)
                ? untimed.recount(kind, plan, iterations)
                : null;

        var findings = new Findings();
        List<List<Reading>> added = new ArrayList<>();
        double[] clocks = new double[iterations];
        for (int i = 0; i < iterations; i++) {
            Tally timed = counts.iterations().get(i);
            Tally tally =
                    again != null && timed.isDeferred() ? again.iterations().get(i) : timed;
            List<Reading> readings = plan.selection().readings(tally);
            findings.add(tally, readings);
            added.add(new ArrayList<>(timed.isDeferred() ? readings : List.of()));
            clocks[i] = plan.selection().metrics().contains(Metric.CLOCK)
                    ? tally.figure(Metric.CLOCK).orNaN()
                    : Double.NaN;
        }
        UntimedResults sets = furtherSets.afterFork(kind, plan, request.scores.number, findings, untimed);
        findings.addForAll(sets.readings());
        added.getFirst().addAll(sets.readings());
        ExternalCounters.Provenance provenance = ExternalCounters.Provenance.of(plan.sources(), List.of())
                .and(counts.provenance())
                .and(ExternalCounters.Provenance.of(sets.sources(), List.of()))
                .and(again == null ? ExternalCounters.Provenance.NONE : again.provenance());
        UntimedResults further = plan.followUp()
                .after(request.benchmark, findings, provenance.gpus())
                .map(profiling -> untimed.profile(profiling, request.scores.operations))
                .orElse(UntimedResults.NONE);
        findings.addForAll(further.readings());
        added.getFirst().addAll(further.readings());
        return outcome(
                new ForkRecord(kind, request.benchmark, request.scores, clocks, findings, provenance, further),
                added.stream()
                        .map(readings -> Values.of(readings, request.benchmark))
                        .toList());
    }

    /** The fork's recorder was lost. The values that it had sent stay. */
    private Reply.Outcome recordLoss(ProfilerKind kind, Request.Finish request, String cause) throws IOException {
        if (request.scores.number <= 0) {
            return new Reply.Outcome(List.of(), List.of(), null);
        }
        Selection selection =
                kind.parse(request.profiler.options, workingFolder).selection();
        var reason = new Reason.Failure(cause);
        int iterations = request.scores.iterations.length;
        // Only a profiler of the timed fork can have answered, and then only for what it counts there.
        int answered = kind.countsInFork() ? request.scores.answered : 0;
        var findings = new Findings();
        Tally lost = Tally.withheld(reason);
        for (int i = 0; i < iterations; i++) {
            findings.add(lost, i < answered ? List.of() : selection.readings(lost));
        }
        UntimedResults rest = findings.omissions().isEmpty()
                ? UntimedResults.withheld(Selection.NOTHING, reason)
                : UntimedResults.NONE;
        return outcome(
                new ForkRecord(
                        kind,
                        request.benchmark,
                        request.scores,
                        new double[0],
                        findings,
                        ExternalCounters.Provenance.NONE,
                        rest),
                List.of());
    }

    private Reply.Outcome outcome(ForkRecord record, List<List<Value>> values) throws IOException {
        return new Reply.Outcome(values, journal.add(record), Channel.toBytes(record));
    }

    private void closeFork() {
        if (fork != null) {
            fork.close();
            fork = null;
        }
    }

    @Override
    public void close() {
        closeFork();
        if (classes != null) {
            classes.close();
        }
    }
}
