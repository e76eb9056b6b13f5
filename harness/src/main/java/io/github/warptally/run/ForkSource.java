package io.github.warptally.run;

import io.github.warptally.host.Protocol.Reply;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.launch.Transcript;
import io.github.warptally.result.Key;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the rounds their forks: those that the folder holds already, and else new ones. */
final class ForkSource implements Rounds.Source {
    private final Hosts hosts;
    private final ForkStore store;
    private final Progress progress;
    private final Set<Job> forked = new HashSet<>();
    private final Set<Key> uncounted = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable String profiler;
    private boolean hasCounted;
    private int reused;

    /** The profiler is one to add, and to go on without if it refuses. */
    ForkSource(Hosts hosts, ForkStore store, Progress progress, @Nullable String profiler) {
        this.hosts = hosts;
        this.store = store;
        this.progress = progress;
        this.profiler = profiler;
    }

    @Override
    public Ending obtain(ForkRequest request) throws IOException, InterruptedException {
        Optional<Ending.Finished> kept = store.kept(request);
        if (kept.isPresent()) {
            if (reused++ == 0) {
                progress.say("Reusing the forks in " + store.folder() + ", since nothing that they ran has changed.");
            }
            forked.add(request.job());
            return kept.get();
        }
        if (!progress.timeLeft().isPositive()) {
            return new Ending.OutOfTime();
        }
        progress.starting(request);
        Ending ending = run(request);
        progress.finished();
        return ending;
    }

    private Ending run(ForkRequest request) throws IOException, InterruptedException {
        Job job = request.job();
        Lengths lengths = request.lengths();
        JmhOptions options = lengths == null ? hosts.optionsOf(job) : lengths.applyTo(hosts.optionsOf(job));
        Optional<Hosts.Fork> ended = counted(request, forked.add(job) ? options : options.with("wf", 0));
        if (ended.isEmpty()) {
            return new Ending.OutOfTime();
        }
        Hosts.Fork fork = ended.get();
        Reply reply = fork.transcript().reply();
        if (reply == Reply.REFUSED || reply == Reply.PROFILER_REFUSED) {
            throw hosts.refusal(job.side(), fork.transcript());
        }
        if (reply != Reply.DONE || ForkStore.readDraft(fork.draft()).isEmpty()) {
            return new Ending.Crashed(fork.transcript().causeOfCrash() + ". See " + fork.log() + ".");
        }
        return store.keep(request, fork.draft(), trace(request, fork.transcript()));
    }

    /** A profiler that has counted other benchmarks is left out for this one alone. */
    private Optional<Hosts.Fork> counted(ForkRequest request, JmhOptions options)
            throws IOException, InterruptedException {
        Key key = request.job().key();
        String chosen = profiler;
        if (chosen == null || uncounted.contains(key)) {
            return fork(request, options);
        }
        Optional<Hosts.Fork> fork = fork(request, options.withProfiler(chosen));
        if (!refused(fork)) {
            hasCounted = true;
            return fork;
        }
        Optional<Hosts.Fork> bare = fork(request, options);
        if (!refused(bare)) {
            notes.add(
                    (hasCounted ? key + " was not counted" : "Nothing was counted") + ", since " + chosen + " refused: "
                            + fork.orElseThrow().transcript().refusal().reversed().stream()
                                    .findFirst()
                                    .orElse("it gave no reason."));
            progress.say(notes.getLast());
            uncounted.add(key);
            profiler = hasCounted ? chosen : null;
        }
        return bare;
    }

    private static boolean refused(Optional<Hosts.Fork> fork) {
        return fork.isPresent() && fork.get().transcript().reply() == Reply.PROFILER_REFUSED;
    }

    private Optional<Hosts.Fork> fork(ForkRequest request, JmhOptions options)
            throws IOException, InterruptedException {
        Job job = request.job();
        return hosts.fork(
                job, job.side() + "-" + job.fileStem(request.number()), options, List.of(), progress.timeLeft());
    }

    /** Warm-up forks and other benchmarks that warm this one up come first, and are left out. */
    private static Trace trace(ForkRequest request, Transcript transcript) {
        Lengths lengths = request.lengths();
        int count = lengths == null
                ? 0
                : lengths.warmUp().iterations() + lengths.measurement().iterations();
        List<Transcript.Iteration> all = transcript.iterations();
        List<Transcript.Iteration> own = all.subList(Math.max(0, all.size() - count), all.size());
        boolean throughput = request.job().key().mode().equals("thrpt");
        return new Trace(
                Duration.ofNanos(own.stream()
                        .mapToLong(Transcript.Iteration::nanos)
                        .min()
                        .orElse(0)),
                transcript.jitShare(),
                own.stream()
                        .map(iteration -> throughput ? 1 / iteration.score() : iteration.score())
                        .toList());
    }

    JmhOptions withChosenProfiler(JmhOptions options) {
        return profiler == null ? options : options.withProfiler(profiler);
    }

    /** For the report. */
    List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        if (reused > 0) {
            all.add(reused + " forks of an earlier run were reused, since nothing that they ran has changed.");
        }
        return all;
    }
}
