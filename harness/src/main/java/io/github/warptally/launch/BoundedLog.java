package io.github.warptally.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The start and the end of what a fork printed, since a benchmark can print without bound. */
final class BoundedLog {
    static final int LONGEST_LINE = 4096;

    private static final int START_CHARS = 2 << 20;
    private static final int END_LINES = 500;

    private final List<String> start = new ArrayList<>();
    private final Deque<String> end = new ArrayDeque<>();
    private long startChars;
    private long linesLeftOut;

    /** Hands on each line, of which it keeps the first {@link #LONGEST_LINE} bytes. */
    static void readLines(InputStream in, Consumer<String> lines) throws IOException {
        byte[] chunk = new byte[1 << 16];
        byte[] line = new byte[LONGEST_LINE];
        long length = 0;
        for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
            for (int i = 0; i < read; i++) {
                if (chunk[i] == '\n') {
                    lines.accept(text(line, length));
                    length = 0;
                } else if (length++ < LONGEST_LINE) {
                    line[(int) length - 1] = chunk[i];
                }
            }
        }
        lines.accept(text(line, length));
    }

    private static String text(byte[] line, long length) {
        return new String(line, 0, (int) Math.min(length, LONGEST_LINE), StandardCharsets.UTF_8)
                + (length > LONGEST_LINE ? " <" + (length - LONGEST_LINE) + " bytes left out>" : "");
    }

    void add(String line) {
        if (startChars < START_CHARS) {
            start.add(line);
            // A line costs memory however short it is.
            startChars += line.length() + 32;
            return;
        }
        end.add(line);
        if (end.size() > END_LINES) {
            end.remove();
            linesLeftOut++;
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(start);
        if (linesLeftOut > 0) {
            lines.add("<" + linesLeftOut + " lines left out>");
        }
        lines.addAll(end);
        return lines;
    }
}
