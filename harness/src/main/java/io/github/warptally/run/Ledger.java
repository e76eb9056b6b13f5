package io.github.warptally.run;

import io.github.warptally.compare.Rules;
import io.github.warptally.result.InputException;
import io.github.warptally.result.Measurement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** The file in which {@code ab} says what it set out to run and how far it came, so that it can be judged elsewhere. */
final class Ledger {
    static final String NAME = "experiment.properties";

    private static final int FORMAT_VERSION = 1;
    private static final long LARGEST_BYTES = 1L << 26;
    private static final Path HOST_NAME = Path.of("/proc/sys/kernel/hostname");
    private static final String GATE = "gate.";

    private final Path folder;
    private final Properties entries = new Properties();

    private Ledger(Path folder) {
        this.folder = folder;
    }

    static boolean isIn(Path folder) {
        return Files.exists(folder.resolve(NAME));
    }

    /** Throws if a shard would get the forks of two machines. */
    static Ledger begin(Path folder, Plan plan, Shard shard) throws IOException {
        String host = Files.isReadable(HOST_NAME) ? Files.readString(HOST_NAME).strip() : "";
        if (shard.count() > 1 && isIn(folder) && Workspace.holdsForks(folder)) {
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
        ledger.put("digest.base", plan.baseJar());
        ledger.put("digest.head", plan.headJar());
        ledger.put("digest.options", plan.jmhOptions());
        ledger.put("threshold", plan.rules().margin());
        plan.rules().gates().forEach((name, margin) -> ledger.put(GATE + name, margin));
        ledger.put("forks.fewest", plan.fewestForks());
        ledger.put("forks.most", plan.mostForks());
        plan.jobs().forEach(job -> ledger.put(name("benchmark", job), job.line()));
        ledger.write();
        return ledger;
    }

    /** Returns the ending. */
    Ending note(Job job, int fork, Ending ending) throws IOException {
        if (ending instanceof Ending.Finished) {
            put(name("ran", job), fork);
        } else if (ending instanceof Ending.Crashed(String cause)) {
            put(name("crashed", job), cause);
            write();
        }
        return ending;
    }

    void finish() throws IOException {
        put("finished", true);
        write();
    }

    private static String name(String kind, Job job) {
        return kind + "." + job.side() + "." + job.number();
    }

    private void put(String name, Object value) {
        entries.setProperty(name, value.toString());
    }

    private void write() throws IOException {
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
        Map<String, Double> gates = new TreeMap<>();
        for (String name : entries.stringPropertyNames()) {
            if (name.startsWith(GATE)) {
                gates.put(name.substring(GATE.length()), number(name));
            }
        }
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
        return new Plan(
                text("digest.base"),
                text("digest.head"),
                text("digest.options"),
                new Rules(number("threshold"), gates),
                fewest,
                most,
                jobs);
    }

    private Job job(String side, int number) {
        String name = "benchmark." + side + "." + number;
        try {
            return Job.of(side, number, text(name));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw unusable(name);
        }
    }

    /** How each fork ended, up to the first that gave no result. Throws if a result has been lost since. */
    List<Ending> recall(Job job) {
        List<Ending> endings = new ArrayList<>();
        do {
            endings.add(recall(job, endings.size() + 1));
        } while (endings.getLast() instanceof Ending.Finished);
        return endings;
    }

    private Ending recall(Job job, int fork) {
        int ran = entries.containsKey(name("ran", job)) ? (int) number(name("ran", job)) : 0;
        Optional<Measurement> kept = finished() && fork > ran ? Optional.empty() : job.kept(folder, fork);
        if (kept.isPresent()) {
            return new Ending.Finished(kept.get());
        }
        if (fork <= ran) {
            throw new InputException(job.result(folder, fork) + " is missing, though ab ran that fork. Copy the whole"
                    + " folder, or repeat the ab command to run it again.");
        }
        String cause = entries.getProperty(name("crashed", job));
        return cause == null ? new Ending.OutOfTime() : new Ending.Crashed(cause);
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
