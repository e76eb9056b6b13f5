package io.github.warptally.host;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The processes that stem from one host. They are known by a variable that they inherit, which outlasts their parent. */
public final class Descendants {
    public static final String MARK = "WARPTALLY_HOST";

    private Descendants() {}

    /** Kills every other process with this mark, which is in ASCII. */
    public static void kill(String mark) {
        List<String> pids = find("\0" + MARK + "=" + mark + "\0");
        if (pids.isEmpty()) {
            return;
        }
        // Java 8 cannot signal a process that it did not start.
        List<String> command = new ArrayList<>(Arrays.asList("/bin/sh", "-c", "kill -9 \"$@\"", "sh"));
        command.addAll(pids);
        try {
            new ProcessBuilder(command).start().waitFor();
        } catch (IOException e) {
            System.err.println("The processes " + pids + " could not be ended: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static List<String> find(String entry) {
        List<String> pids = new ArrayList<>();
        String[] names = new File("/proc").list((folder, name) -> Character.isDigit(name.charAt(0)));
        for (String pid : names == null ? new String[0] : names) {
            try {
                byte[] environment = Files.readAllBytes(new File("/proc/" + pid + "/environ").toPath());
                if (("\0" + new String(environment, StandardCharsets.ISO_8859_1)).contains(entry)
                        && !pid.equals(new File("/proc/self").getCanonicalFile().getName())) {
                    pids.add(pid);
                }
            } catch (IOException e) {
                // It has ended, or is another user's.
            }
        }
        return pids;
    }
}
