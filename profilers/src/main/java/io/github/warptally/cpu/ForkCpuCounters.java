package io.github.warptally.cpu;

import io.github.warptally.counting.ExternalCounters;
import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.metric.Reason;
import io.github.warptally.metric.Selection;
import io.github.warptally.metric.Tally;
import io.github.warptally.relay.protocol.ForkMessage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the processor's events on a fork's threads, while all workers are between their set-up and their teardown. */
public final class ForkCpuCounters implements ExternalCounters {
    /** The values of {@code threads=}. */
    public enum Scope {
        APPLICATION,
        WORKERS,
        ALL
    }

    /** {@code papi} is the library's file, if one may be used. */
    public record Setup(
            Selection selection, Scope scope, @Nullable String papi) implements ExternalCounters.Setup {
        @Override
        public ExternalCounters open() {
            return new ForkCpuCounters(this);
        }

        @Override
        public Optional<Library> library() {
            return Optional.ofNullable(attachablePapi()).map(file -> new Library("papi", file));
        }

        /** PAPI cannot follow threads as they start. */
        private @Nullable String attachablePapi() {
            return scope == Scope.WORKERS ? papi : null;
        }
    }

    /** A hundred times the 30 us or so that a worker spends on telling the recorder of the window's edges. */
    private static final long SHORTEST_NANOS = 3_000_000;

    private final Setup setup;
    private final CpuPlan plan;
    private final List<Meter.Group> time;
    private final ForkMeters meters = new ForkMeters();
    private @Nullable OtherThreads others;
    private @Nullable Reason uncounted;
    private List<Threads> followed = List.of();
    private int process;
    private boolean workersOnly;
    private boolean virtual;
    private boolean measured;
    private int measurements;

    private ForkCpuCounters(Setup setup) {
        this.setup = setup;
        plan = CpuPlan.fromOutside(setup.selection, setup.attachablePapi());
        time = CpuPlan.fromOutside(new Selection(Set.of(Metric.CPU_TIME), List.of()), null)
                .turn(0);
    }

    @Override
    public void prepare(Fork fork) {
        release();
        measurements = 0;
        boolean all = setup.scope == Scope.ALL;
        workersOnly = setup.scope == Scope.WORKERS || (fork.invocationFixtures() && !all);
        if (fork.invocationFixtures()) {
            uncounted = all ? Obstacle.FIXTURE_WITH_ALL_THREADS : Obstacle.DEFERRED;
        } else {
            uncounted = plan.lacksNamedEvents() ? Obstacle.DEFERRED : null;
        }
    }

    @Override
    public void attach(int process, int mainThread) {
        this.process = process;
        var application = new Threads.Application(process, mainThread);
        if (workersOnly) {
            others = new OtherThreads(time, application);
        } else if (uncounted == null) {
            followed = List.of(setup.scope == Scope.ALL ? new Threads.All(process) : application);
            meters.select(plan.turn(0), followed);
        }
    }

    @Override
    public void open(boolean measured, List<Integer> workers) {
        this.measured = measured;
        virtual = workersOnly && workers.contains(ForkMessage.VIRTUAL_THREAD);
        if (virtual) {
            return;
        }
        if (others != null) {
            followed = workers.stream()
                    .<Threads>map(worker -> new Threads.One(process, worker))
                    .toList();
            others.start(followed);
        }
        if (uncounted == null) {
            meters.select(plan.turn(turn()), followed);
            meters.start();
        }
    }

    private int turn() {
        return measured ? measurements : 0;
    }

    @Override
    public Tally close(long openNanos) {
        if (virtual) {
            return Tally.withheld(Obstacle.VIRTUAL_WORKERS);
        }
        Tally tally = uncounted != null ? Tally.withheld(uncounted) : meters.stop();
        plan.withholdGaps(tally, turn(), openNanos < SHORTEST_NANOS);
        if (others != null) {
            others.stop(measured);
        }
        measurements += measured ? 1 : 0;
        return tally;
    }

    @Override
    public Provenance finish() {
        var provenance = Provenance.of(
                uncounted == null ? List.of("CPU counters: " + plan.source()) : List.of(),
                others == null ? List.of() : others.notes());
        release();
        return provenance;
    }

    @Override
    public void release() {
        meters.close();
        if (others != null) {
            others.close();
            others = null;
        }
    }
}
