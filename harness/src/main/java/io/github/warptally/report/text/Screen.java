package io.github.warptally.report.text;

import io.github.warptally.report.wording.PlainText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntPredicate;

/** Writes lines and rows of cells for a terminal, with names made harmless. */
public record Screen(Writer out, boolean colour) {
    static final String BOLD = "1";
    static final String DIM = "2";
    static final String RED = "31";
    static final String GREEN = "32";
    /** A longer cell pushes its own row out of line, and not every row off the screen. */
    private static final int WIDEST_COLUMN = 100;

    /** Widens the columns to hold these cells. */
    static void measure(List<String> cells, int[] widths) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.clamp(PlainText.harmless(cells.get(i)).length(), widths[i], WIDEST_COLUMN);
        }
    }

    void cells(List<String> cells, int[] widths, IntPredicate isFigure, String style) throws IOException {
        var text = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = PlainText.harmless(cells.get(i));
            String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
            text.append(isFigure.test(i) ? padding + cell : cell + padding).append("  ");
        }
        line(text.toString().stripTrailing(), style);
    }

    void line(String text, String style) throws IOException {
        String safe = PlainText.harmless(text);
        out.write(colour && !style.isEmpty() ? "\u001b[" + style + "m" + safe + "\u001b[0m" : safe);
        out.write('\n');
    }
}
