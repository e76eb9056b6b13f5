package io.github.warptally.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.github.warptally.compare.Cause;
import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import io.github.warptally.run.Evidence.State;
import io.github.warptally.run.Evidence.Warmth;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file in which {@code ab} says what it set out to run and how far it came, so that it can be judged elsewhere. */
final class Ledger {
    static final String NAME = "experiment.properties";

    private static final int FORMAT_VERSION = 2;
    private static final long LARGEST_BYTES = 1L << 26;
    private static final Path HOST_NAME = Path.of("/proc/sys/kernel/hostname");
    private static final long WRITE_EVERY_NANOS = 30_000_000_000L;
    private static final int SMALL_ENTRIES = 2000;

    /** A cause without its pictures and listings. */
    private record KeptCause(String sentence, List<String> details) implements Cause {}

    private final Path folder;
    private final Properties entries = new Properties();
    private long writtenAt;

    private Ledger(Path folder) {
        this.folder = folder;
    }

    static boolean isIn(Path folder) {
        return Files.exists(folder.resolve(NAME));
    }

    /** Throws if a shard would get the forks of two machines. */
    static Ledger begin(Path folder, Plan plan, Shard shard) throws IOException {
        String host = Files.isReadable(HOST_NAME) ? Files.readString(HOST_NAME).strip() : "";
        if (shard.count() > 1 && isIn(folder) && new ForkStore(folder).holdsForks()) {
            String before = read(folder).text("host");
            if (!before.equals(host)) {
                throw new InputException(folder + " was begun on " + before + ", and this is " + host
                        + ". Base and head must share a machine: resume there, or delete the folder.");
            }
        }
        var ledger = new Ledger(folder);
        // The entries are written in the order of their names, so a file that is cut short has no version.
        ledger.put("version", FORMAT_VERSION);
        ledger.put("shard", shard);
        ledger.put("host", host);
        ledger.put("finished", false);
        ledger.put("digest.base", plan.base());
        ledger.put("digest.head", plan.head());
        ledger.put("digest.options", plan.jmhOptions());
        plan.rules().entries().forEach(ledger::put);
        ledger.put("forks.fewest", plan.fewestForks());
        ledger.put("forks.most", plan.mostForks());
        plan.jobs().forEach(job -> ledger.put(name("benchmark", job), job.line()));
        ledger.write();
        return ledger;
    }

    void record(Map<Job, Evidence> evidence) throws IOException {
        evidence.forEach((job, its) -> {
            Lengths lengths = its.lengths();
            put(name("ran", job), its.forks().stream().map(String::valueOf).collect(joining(" ")));
            put(name("state", job), its.state());
            putUnlessEmpty(name("lengths", job), lengths == null ? "" : lengths.text());
            put(name("warmth", job), its.warmth());
            putUnlessEmpty(name("crashed", job), requireNonNullElse(its.crash(), ""));
            putUnlessEmpty(name("remarks", job), String.join("\n", its.remarks()));
        });
        // A large suite's forks can be quicker than writing all of this for each.
        if (System.nanoTime() - writtenAt >= WRITE_EVERY_NANOS || entries.size() < SMALL_ENTRIES) {
            write();
        }
    }

    void finish() throws IOException {
        put("finished", true);
        write();
    }

    void recordCauses(Map<Job, Cause> causes) throws IOException {
        causes.forEach((job, cause) -> {
            put(name("cause", job), cause.sentence());
            putUnlessEmpty(name("details", job), String.join("\n", cause.details()));
        });
        write();
    }

    Optional<Cause> cause(Job job) {
        return Optional.ofNullable(entries.getProperty(name("cause", job)))
                .map(sentence -> new KeptCause(
                        sentence, optional(name("details", job)).lines().toList()));
    }

    private static String name(String kind, Job job) {
        return kind + "." + job.side() + "." + job.number();
    }

    private void put(String name, Object value) {
        entries.setProperty(name, value.toString());
    }

    private void putUnlessEmpty(String name, String value) {
        entries.compute(name, (_, _) -> value.isEmpty() ? null : value);
    }

    private void write() throws IOException {
        writtenAt = System.nanoTime();
        Path draft = folder.resolve("." + NAME);
        try (OutputStream out = Files.newOutputStream(draft)) {
            entries.store(out, "warptally ab wrote this for warptally compare.");
        }
        Files.move(draft, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
    }

    static Ledger read(Path folder) throws IOException {
        var ledger = new Ledger(folder);
        Path file = folder.resolve(NAME);
        if (Files.size(file) > LARGEST_BYTES) {
            throw ledger.damaged("it is over the limit of 64 MiB");
        }
        try (InputStream in = Files.newInputStream(file)) {
            ledger.entries.load(in);
        } catch (IllegalArgumentException e) {
            throw ledger.damaged("it has a broken escape");
        }
        if (ledger.number("version") > FORMAT_VERSION) {
            throw new InputException(file + ": A newer warptally wrote it. Upgrade to read it.");
        }
        return ledger;
    }

    Path folder() {
        return folder;
    }

    boolean finished() {
        return Boolean.parseBoolean(text("finished"));
    }

    Shard shard() {
        try {
            return Shard.parse(text("shard"));
        } catch (InputException e) {
            throw unusable("shard");
        }
    }

    Plan plan() {
        int fewest = (int) number("forks.fewest");
        int most = (int) number("forks.most");
        if (fewest < 2 || most < fewest) {
            throw unusable("forks.fewest");
        }
        List<Job> jobs = new ArrayList<>();
        for (String side : List.of(Ab.BASE, Ab.HEAD)) {
            for (int number = 1; entries.containsKey("benchmark." + side + "." + number); number++) {
                jobs.add(job(side, number));
            }
        }
        return new Plan(text("digest.base"), text("digest.head"), text("digest.options"), rules(), fewest, most, jobs);
    }

    private Rules rules() {
        Map<String, String> all = new TreeMap<>();
        entries.stringPropertyNames().forEach(name -> all.put(name, entries.getProperty(name)));
        try {
            return Rules.of(all);
        } catch (InputException e) {
            throw damaged("its rules are unusable");
        }
    }

    private Job job(String side, int number) {
        String name = "benchmark." + side + "." + number;
        try {
            return Job.of(side, number, text(name));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw unusable(name);
        }
    }

    /** What the group's verdict rests on. Throws if a result has been lost since. */
    Map<Job, Evidence> recall(BaselineGroup group) {
        Map<Job, Evidence> evidence = new LinkedHashMap<>();
        for (Job job : group.jobs()) {
            try {
                evidence.put(job, number("version") == 1 ? recallFormat1(job, group) : recall(job));
            } catch (IllegalArgumentException e) {
                throw damaged("what it says of " + job.key() + " is unusable");
            }
        }
        return evidence;
    }

    private Evidence recall(Job job) {
        List<Integer> forks = Stream.of(optional(name("ran", job)).split(" "))
                .filter(number -> !number.isEmpty())
                .map(Integer::valueOf)
                .toList();
        String lengths = optional(name("lengths", job));
        String state = optional(name("state", job));
        return new Evidence(
                forks,
                merged(job, forks),
                lengths.isEmpty() ? null : Lengths.parse(lengths),
                forks.isEmpty() ? Warmth.WARM : Warmth.valueOf(optional(name("warmth", job))),
                state.isEmpty() ? State.OPEN : State.valueOf(state),
                entries.getProperty(name("crashed", job)),
                optional(name("remarks", job)).lines().toList());
    }

    /** There every fork counted, and their number was written only at a crash and at the end. */
    private Evidence recallFormat1(Job job, BaselineGroup group) {
        int paired = group.jobs().stream().mapToInt(this::forksInFormat1).min().orElseThrow();
        List<Integer> forks = IntStream.rangeClosed(1, paired).boxed().toList();
        String cause = entries.getProperty(name("crashed", job));
        return new Evidence(
                forks,
                merged(job, forks),
                null,
                Warmth.WARM,
                finished() ? State.SETTLED : State.OPEN,
                cause == null
                        ? null
                        : "crashed in fork " + (forksInFormat1(job) + 1) + " of " + job.side() + ": " + cause,
                List.of());
    }

    private int forksInFormat1(Job job) {
        int ran = entries.containsKey(name("ran", job)) ? (int) number(name("ran", job)) : 0;
        while (!finished() && new ForkStore(folder).find(job, ran + 1).isPresent()) {
            ran++;
        }
        return ran;
    }

    private @Nullable Measurement merged(Job job, List<Integer> forks) {
        var store = new ForkStore(folder);
        return forks.stream()
                .map(fork -> store.find(job, fork)
                        .orElseThrow(() -> new InputException(store.result(job, fork) + " is missing, though ab ran"
                                + " that fork. Copy the whole folder, or repeat the ab command to run it again.")))
                .map(ForkStore::read)
                .reduce(Measurement::and)
                .orElse(null);
    }

    private String optional(String name) {
        return entries.getProperty(name, "").strip();
    }

    private String text(String name) {
        String text = entries.getProperty(name);
        if (text == null) {
            throw unusable(name);
        }
        return text.strip();
    }

    private double number(String name) {
        try {
            double number = Double.parseDouble(text(name));
            if (number >= 0 && Double.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException e) {
            // It gets the same message as a number that is out of range.
        }
        throw unusable(name);
    }

    private InputException unusable(String name) {
        return damaged("it has no usable '" + name + "'");
    }

    private InputException damaged(String how) {
        return new InputException(folder.resolve(NAME) + " is damaged: " + how + ". Copy it again.");
    }
}
