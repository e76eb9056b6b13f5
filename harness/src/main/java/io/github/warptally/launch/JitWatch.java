package io.github.warptally.launch;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from outside how much a fork's compiler threads work. Java 8 does not name its threads, so there it sees none. */
final class JitWatch {
    private record Reading(long nanos, long ticks) {}

    /** A line of /proc/PID/task/TID/stat, up to the times in user and kernel mode. */
    private static final Pattern COMPILER =
            Pattern.compile("\\d+ \\((?:C[12] Compiler|JVMCI)[^)]*\\)(?: \\S+){11} (\\d+) (\\d+) ");

    private static final double NANOS_PER_TICK = 1e7;

    private final File tasks;
    /** The JVM ends idle compiler threads, and their time still counts. */
    private final Map<String, Long> ticks = new HashMap<>();

    private final List<Reading> readings = new ArrayList<>();

    /** Watches the youngest child, which is the fork. */
    JitWatch(Process host) {
        tasks = new File("/proc/"
                + host.children()
                        .max(Comparator.comparing(
                                child -> child.info().startInstant().orElse(Instant.MIN)))
                        .map(ProcessHandle::pid)
                        .orElse(0L)
                + "/task");
    }

    void read() {
        File[] threads = tasks.listFiles();
        for (File thread : threads == null ? new File[0] : threads) {
            try {
                Matcher stat = COMPILER.matcher(
                        Files.readString(thread.toPath().resolve("stat"), StandardCharsets.ISO_8859_1));
                if (stat.lookingAt()) {
                    ticks.put(thread.getName(), Long.parseLong(stat.group(1)) + Long.parseLong(stat.group(2)));
                }
            } catch (IOException e) {
                // The thread has ended.
            }
        }
        readings.add(new Reading(
                System.nanoTime(),
                ticks.values().stream().mapToLong(Long::longValue).sum()));
    }

    /** The cores that the compilers kept busy over the last third of the readings. */
    double lateShare() {
        if (readings.size() < 2) {
            return 0;
        }
        Reading from = readings.get(2 * (readings.size() - 1) / 3);
        Reading to = readings.getLast();
        return (to.ticks - from.ticks) * NANOS_PER_TICK / Math.max(NANOS_PER_TICK, (double) (to.nanos - from.nanos));
    }
}
