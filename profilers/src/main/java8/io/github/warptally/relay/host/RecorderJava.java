package io.github.warptally.relay.host;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Finds a Java that can run the recorder. */
public final class RecorderJava {
    public static final String HOME_VARIABLE = "WARPTALLY_JAVA_HOME";

    /** The first whose long-term support includes FFM. */
    public static final int OLDEST = 25;

    private RecorderJava() {}

    static File find() throws IOException {
        return find(System.getenv(), new File(System.getProperty("java.home")), new File("/"));
    }

    static File find(Map<String, String> environment, File own, File root) throws IOException {
        String named = environment.getOrDefault(HOME_VARIABLE, "");
        if (!named.isEmpty() && !suits(new File(named))) {
            throw new IOException(
                    HOME_VARIABLE + " is " + named + ", which is not the home of Java " + OLDEST + " or later.");
        }
        for (File home : named.isEmpty() ? candidates(environment, own, root) : Arrays.asList(new File(named))) {
            if (suits(home)) {
                return java(home).getAbsoluteFile();
            }
        }
        throw new IOException("No Java " + OLDEST + " was found for the process that reads the counters. The benchmarks"
                + " stay on this Java. Install it beside this one, as with 'apt install openjdk-" + OLDEST
                + "-jre-headless' or 'conda create -n jdk -c conda-forge openjdk=" + OLDEST + "', and set "
                + HOME_VARIABLE
                + " to its home. Or use 'warptally run', whose archive has one.");
    }

    private static List<File> candidates(Map<String, String> environment, File own, File root) throws IOException {
        List<File> homes = new ArrayList<>(Arrays.asList(own));
        environment.forEach((name, value) -> {
            // CI machines have one for each version, such as JAVA_HOME_25_X64.
            if (name.startsWith("JAVA_HOME")) {
                homes.add(new File(value));
            }
        });
        for (String folder : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (new File(folder).isAbsolute()) {
                homes.add(new File(new File(folder, "java").getCanonicalFile().getParent(), ".."));
            }
        }
        File user = new File(root, environment.getOrDefault("HOME", ""));
        for (File folder : Arrays.asList(
                new File(root, "usr/lib/jvm"),
                new File(root, "opt/java"),
                new File(user, ".sdkman/candidates/java"),
                new File(user, ".jdks"),
                new File(user, ".gradle/jdks"))) {
            File[] installed = folder.listFiles();
            if (installed != null) {
                Arrays.sort(installed);
                homes.addAll(Arrays.asList(installed));
            }
        }
        return homes;
    }

    private static boolean suits(File home) {
        Properties release = new Properties();
        try (InputStream in = new FileInputStream(new File(home, "release"))) {
            release.load(in);
        } catch (IOException noJava) {
            return false;
        }
        return java(home).canExecute() && feature(release.getProperty("JAVA_VERSION", "")) >= OLDEST;
    }

    private static File java(File home) {
        return new File(home, "bin/java");
    }

    /** As 8 for "1.8.0_472" and 25 for "25.0.1". It is 0 for a text without a number. */
    public static int feature(String version) {
        return Integer.parseInt("0" + version.replaceFirst("(?s)\\D*(?:1\\.)?(\\d{0,4}).*", "$1"));
    }
}
