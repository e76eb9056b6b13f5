package io.github.warptally.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.warptally.compare.Axis;
import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Row;
import io.github.warptally.compare.Rules;
import io.github.warptally.compare.StoppingRule;
import io.github.warptally.host.Protocol.Reply;
import io.github.warptally.launch.BenchmarkJava;
import io.github.warptally.launch.ExitHook;
import io.github.warptally.launch.JmhOptions;
import io.github.warptally.launch.Launcher;
import io.github.warptally.launch.OwnClasses;
import io.github.warptally.launch.SharedRecorder;
import io.github.warptally.result.AbFolders;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an experiment, or one shard of it, on this machine. */
public final class Ab implements UntimedForks {
    /**
     * How to run and judge.
     *
     * @param axis what tells the variants apart, where there is one build
     * @param profiler one to add, and to go on without if it refuses
     */
    public record Settings(
            Rules rules,
            StoppingRule stoppingRule,
            @Nullable Axis axis,
            @Nullable Shard shard,
            @Nullable Duration maxTime,
            boolean failFast,
            boolean asAnnotated,
            BenchmarkJava java,
            @Nullable String profiler,
            Storage storage) {}

    /**
     * Where the forks go.
     *
     * @param replace whether forks of another experiment there are deleted
     * @param outputs the files that the command writes afterwards
     */
    public record Storage(@Nullable Path out, boolean replace, List<Path> outputs) {}

    /** What to do while the hosts are up. */
    public interface Use<T> {
        T of(Ab ab) throws IOException, InterruptedException;
    }

    public static final String BASE = AbFolders.BASE;
    public static final String HEAD = AbFolders.HEAD;
    public static final String VARIANTS = "variants";

    private final Experiment experiment;
    private final Settings settings;
    private final Fingerprint fingerprint;
    private final Hosts hosts;
    private final Hosts.Jvm jvm;
    private final Progress progress;
    private final ForkStore store;
    private final ForkSource source;
    private final Map<Job, LengthLimits> limits = new LinkedHashMap<>();
    private Map<Job, Evidence> evidence = Map.of();
    private @Nullable Ledger ledger;
    private int untimedForks;

    private Ab(
            Experiment experiment,
            Settings settings,
            Fingerprint fingerprint,
            Hosts hosts,
            Path folder,
            Progress progress)
            throws IOException, InterruptedException {
        this.experiment = experiment;
        this.settings = settings;
        this.fingerprint = fingerprint;
        this.hosts = hosts;
        this.progress = progress;
        store = new ForkStore(folder);
        source = new ForkSource(hosts, store, progress, settings.profiler);
        Hosts.Catalogue catalogue = hosts.start();
        jvm = catalogue.jvm();
        JmhOptions given = experiment.jmhOptions();
        for (Hosts.Listed listed : catalogue.benchmarks()) {
            limits.put(
                    listed.job(),
                    new LengthLimits(
                            listed.lengths(),
                            listed.timed(),
                            settings.asAnnotated || given.has("wi", "w"),
                            settings.asAnnotated || given.has("i", "r")));
        }
        if (limits.isEmpty()) {
            throw new InputException("No benchmark matches JMH's options. List them with warptally run "
                    + experiment.builds().getLast().classPath() + " -- -l.");
        }
    }

    /** Holds the folder and the hosts for as long as they are used, and leaves no process behind. */
    public static <T> T with(Experiment experiment, Settings settings, Consumer<String> messages, Use<T> use)
            throws IOException, InterruptedException {
        var progress = new Progress(messages, settings.maxTime);
        var files = new Surroundings(experiment.builds(), settings.storage.outputs);
        Fingerprint fingerprint = Fingerprint.of(experiment, settings);
        try (Workspace workspace = Workspace.open(settings.storage.out, settings.shard, fingerprint.withoutJvm());
                var recorder = SharedRecorder.startFor(timedOptions(experiment, settings));
                var hosts = new Hosts(
                        experiment,
                        workspace,
                        new Launcher(
                                settings.java,
                                OwnClasses.in(workspace.scratch().resolve("warptally-profilers.jar")),
                                recorder,
                                settings.shard != null));
                var _ = ExitHook.of(() -> sayFarewell(workspace, messages))) {
            var ab = new Ab(experiment, settings, fingerprint, hosts, workspace.folder(), progress);
            workspace.claim(fingerprint.identity(experiment, ab.jvm), files, settings.storage.replace, messages);
            messages.accept("The benchmarks run on " + ab.jvm.name() + ": "
                    + hosts.launcher().java() + ".");
            if (settings.storage.out == null || settings.shard != null) {
                messages.accept("The forks go to " + workspace.folder() + ".");
            }
            return use.of(ab);
        }
    }

    private static JmhOptions timedOptions(Experiment experiment, Settings settings) {
        JmhOptions options = experiment.optionsOf(experiment.builds().getLast());
        return settings.profiler == null ? options : options.withProfiler(settings.profiler);
    }

    private static void sayFarewell(Workspace workspace, Consumer<String> messages) {
        try {
            workspace.recordSurroundings();
            messages.accept("Stopped. The same command resumes with the forks in " + workspace.folder() + ".");
        } catch (IOException e) {
            messages.accept("Stopped. " + workspace.folder() + " cannot be written: " + e.getMessage());
        }
    }

    /** Runs forks until each benchmark is decided or the time is over. */
    public Report judge() throws IOException, InterruptedException {
        List<Job> jobs = List.copyOf(limits.keySet());
        List<String> onPatterns = settings.rules.hasPatterns()
                ? settings.rules.checkPatterns(wholeSuite(BASE), wholeSuite(HEAD))
                : List.of();
        Report report = settings.axis == null ? compare(jobs) : rank(jobs, settings.axis);
        return report.with(onPatterns)
                .with(source.notes())
                .with(
                        hosts.launcher().java().equals(settings.java)
                                ? List.of()
                                : List.of("The classes are too new for the Java " + settings.java.origin()
                                        + ", so they ran on warptally's."));
    }

    /** Puts the report's causes into the folder, so that a merge of shards shows them too. */
    public Report keepingCauses(Report report) throws IOException {
        Map<Job, Cause> causes = new HashMap<>();
        for (Row row : report.rows()) {
            Cause cause = row.cause();
            if (cause != null) {
                jobsOf(row.key()).filter(job -> job.side().equals(HEAD)).forEach(job -> causes.put(job, cause));
            }
        }
        if (ledger != null && !causes.isEmpty()) {
            ledger.recordCauses(causes);
        }
        return report;
    }

    private List<Key> wholeSuite(String side) throws IOException, InterruptedException {
        return Stream.concat(hosts.unfiltered(side).stream(), limits.keySet().stream())
                .filter(job -> job.side().equals(side))
                .map(Job::key)
                .toList();
    }

    private Report compare(List<Job> jobs) throws IOException, InterruptedException {
        Rules rules = fingerprint.identical(experiment) ? settings.rules.forIdenticalBuilds() : settings.rules;
        var plan = new Plan(
                fingerprint.builds().getFirst(),
                fingerprint.builds().getLast(),
                fingerprint.options(),
                rules,
                settings.stoppingRule.fewest(),
                settings.stoppingRule.most(),
                jobs);
        List<BaselineGroup> suite = plan.suite();
        if (BaselineGroup.pairs(suite) == 0) {
            throw new InputException(Comparison.NOTHING_IN_COMMON);
        }
        Shard shard = requireNonNullElse(settings.shard, Shard.WHOLE);
        List<BaselineGroup> own = shard.of(suite);
        ledger = Ledger.begin(store.folder(), plan, shard);
        Assessment assessment = play(own, plan.criteria(rules), ledger::record);
        ledger.finish();
        return shard.count() == 1
                ? assessment.comparison(true)
                : assessment
                        .comparison(false)
                        .with(List.of("Shard " + shard + " has " + own.size() + " of " + suite.size()
                                + " benchmarks. For the suite's verdict, give compare the folders of all shards."));
    }

    private Report rank(List<Job> jobs, Axis axis) throws IOException, InterruptedException {
        List<BaselineGroup> suite = BaselineGroup.of(axis.groups(jobs, Job::key));
        var criteria = new Criteria(settings.rules, settings.stoppingRule, BaselineGroup.pairs(suite), true);
        return play(suite, criteria, _ -> {}).ranking(axis);
    }

    private Assessment play(List<BaselineGroup> groups, Criteria criteria, Rounds.Observer observer)
            throws IOException, InterruptedException {
        var rounds = new Rounds(
                groups,
                criteria,
                job -> requireNonNull(limits.get(job)),
                timedOptions(experiment, settings).countsGpu());
        progress.follow(rounds);
        Rounds.Stop stop = rounds.play(source, observer, settings.failFast);
        evidence = rounds.evidence();
        store.sort(evidence);
        return new Assessment(
                groups,
                evidence,
                criteria,
                switch (stop) {
                    case DONE -> new Assessment.Cut("ab stopped", "It could not have reached a verdict.", true);
                    case OUT_OF_TIME ->
                        new Assessment.Cut(
                                "--max-time ran out", "ab goes on from here if it is given the same folder.", true);
                    case FAILED ->
                        new Assessment.Cut(
                                "ab stopped at the first regression",
                                "Without --fail-fast, ab goes on from here in the same folder.",
                                true);
                });
    }

    /** One fork of the first benchmark, as annotated. */
    Ending firstFork() throws IOException, InterruptedException {
        return source.obtain(new ForkRequest(limits.keySet().iterator().next(), 1, null, ForkRequest.Step.COMPARE));
    }

    @Override
    public Optional<Fork> run(String side, Key key, List<String> jvmOptions, List<String> profilers)
            throws IOException, InterruptedException {
        return untimed(side, key, jvmOptions, options -> options.withOnlyProfilers(profilers));
    }

    @Override
    public Optional<Fork> runShots(String side, Key key, List<String> jvmOptions, int shots)
            throws IOException, InterruptedException {
        return untimed(
                side,
                key,
                jvmOptions,
                options -> options.withOnlyProfilers(List.of()).with("i", shots));
    }

    private Optional<Fork> untimed(String side, Key key, List<String> jvmOptions, UnaryOperator<JmhOptions> change)
            throws IOException, InterruptedException {
        Job job = jobsOf(key).filter(one -> one.side().equals(side)).findFirst().orElse(null);
        if (job == null || !progress.timeLeft().isPositive()) {
            return Optional.empty();
        }
        JmhOptions options = change.apply(hosts.optionsOf(job)).with("wf", 0);
        return hosts.fork(
                        job,
                        side + "-" + job.fileStem(++untimedForks) + "-untimed",
                        lengths(key)
                                .filter(_ -> !requireNonNull(limits.get(job)).untouched())
                                .map(lengths -> lengths.applyTo(options))
                                .orElse(options),
                        jvmOptions,
                        progress.timeLeft())
                .filter(fork -> fork.transcript().reply() == Reply.DONE)
                .flatMap(fork -> ForkStore.readDraft(fork.draft()).map(result -> new Fork(result, fork.log())));
    }

    private Stream<Job> jobsOf(Key key) {
        var listed = new Key(key.benchmark(), key.params(), key.mode(), Key.UNKNOWN_THREADS);
        return evidence.keySet().stream().filter(job -> job.key().equals(listed));
    }

    private Optional<Lengths> lengths(Key key) {
        return jobsOf(key)
                .findFirst()
                .map(job -> requireNonNull(evidence.get(job)).lengths());
    }

    @Override
    public Duration warmUp(Key key) {
        return lengths(key).map(lengths -> lengths.warmUp().total()).orElse(Duration.ZERO);
    }

    @Override
    public List<String> profilers() {
        return source.withChosenProfiler(
                        experiment.optionsOf(experiment.builds().getLast()))
                .profilers();
    }

    @Override
    public Path folder() {
        return store.folder().toAbsolutePath();
    }

    @Override
    public int javaFeature() {
        return jvm.feature();
    }
}
