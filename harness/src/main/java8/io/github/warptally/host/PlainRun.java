package io.github.warptally.host;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.ProfilersFailedException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Hosts JMH for {@code run}: its own command line, which ends with its parent. */
public final class PlainRun {
    /** The exit code that asks for the other Java. JMH itself has only 0 and 1. */
    public static final int CLASSES_TOO_NEW = 75;

    private PlainRun() {}

    /**
     * Takes a file to delete at the end, the newest class version that has another Java to go to, a profiler to try or
     * an empty word, and JMH's options.
     */
    @SuppressWarnings("CatchAndPrintStackTrace") // As JMH's own main class does.
    public static void main(String[] args) throws Exception {
        ParentWatch.start(line -> {});
        String[] options = Arrays.copyOfRange(args, 3, args.length);
        if (tooNew(options, Integer.parseInt(args[1]))) {
            System.exit(CLASSES_TOO_NEW);
        }
        // A command that was killed outright cannot.
        new File(args[0]).deleteOnExit();
        try {
            if (args[2].isEmpty() || !ranWith(args[2], options)) {
                Main.main(options);
            }
        } catch (RunnerException | RuntimeException e) {
            System.err.print("ERROR: ");
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static boolean tooNew(String[] options, int otherClassVersion) throws IOException {
        try {
            return new Benchmarks(new CommandLineOptions(options)).needJavaOf(otherClassVersion);
        } catch (CommandLineOptionException | IllegalArgumentException e) {
            // JMH will say so in its own words.
            return false;
        }
    }

    /** False if nothing ran. A profiler refuses only while there are no results to lose. */
    private static boolean ranWith(String profiler, String[] options) throws RunnerException {
        List<String> all = new ArrayList<>(Arrays.asList("-prof", profiler));
        all.addAll(Arrays.asList(options));
        try {
            new Runner(new CommandLineOptions(all.toArray(new String[0]))).run();
            return true;
        } catch (ProfilersFailedException e) {
            printReason(e);
            System.err.println("Going on without " + profiler + ".");
            return false;
        } catch (CommandLineOptionException | NoBenchmarksException e) {
            return false;
        }
    }

    /** Old versions of JMH have printed it already, and give no cause. */
    static void printReason(ProfilersFailedException failure) {
        Throwable cause = failure.getCause();
        if (cause != null) {
            System.err.println(cause.getMessage());
        }
    }
}
