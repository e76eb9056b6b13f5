package io.github.warptally.cause;

import io.github.warptally.result.KernelDetails;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a kernel's machine code differs between the sides. */
public record CodeChange(KernelDetails.Code base, KernelDetails.Code head) {
    /** One row of a side-by-side listing. A side that lacks the instruction is empty, and both are at a gap. */
    public record Line(String base, String head) {
        static final Line GAP = new Line("", "");

        boolean differs() {
            return base.isEmpty() != head.isEmpty();
        }
    }

    private static final int MOST_OPCODES = 4;
    private static final int CONTEXT_LINES = 2;

    /** Empty unless both sides' code was seen. */
    static Optional<CodeChange> of(KernelDetails.Kernel base, KernelDetails.Kernel head) {
        return base.code() == null || head.code() == null
                ? Optional.empty()
                : Optional.of(new CodeChange(base.code(), head.code()));
    }

    boolean changed() {
        return !base.checksum().equals(head.checksum());
    }

    private boolean isListed() {
        return !base.sass().isEmpty() && !head.sass().isEmpty();
    }

    /** As in "machine code changed: DFMA +68, FFMA -68". */
    String text() {
        if (!changed()) {
            return "same machine code";
        }
        if (!isListed()) {
            return "machine code changed"
                    + (base.bytes() == head.bytes() ? "" : " " + Amount.BYTES.fromTo(base.bytes(), head.bytes()));
        }
        Map<String, Integer> gained = new TreeMap<>();
        head.sass().forEach(instruction -> gained.merge(family(instruction), 1, Integer::sum));
        base.sass().forEach(instruction -> gained.merge(family(instruction), -1, Integer::sum));
        String mix = gained.entrySet().stream()
                .filter(opcode -> opcode.getValue() != 0)
                .sorted(Comparator.comparingInt(opcode -> -Math.abs(opcode.getValue())))
                .limit(MOST_OPCODES)
                .map(opcode -> opcode.getKey() + (opcode.getValue() > 0 ? " +" : " ") + opcode.getValue())
                .collect(Collectors.joining(", "));
        return "machine code changed" + (mix.isEmpty() ? ", with the same mix of instructions" : ": " + mix);
    }

    /** Such as LDG.E.128, without a predicate. */
    private static String opcode(String instruction) {
        return instruction.split(" ", 3)[instruction.startsWith("@") && instruction.contains(" ") ? 1 : 0];
    }

    private static String family(String instruction) {
        return opcode(instruction).split("\\.", 2)[0];
    }

    /** The instructions that only one side has, with some context. Any change renumbers the registers, so opcodes match. */
    List<Line> diff() {
        List<Line> all = isListed() ? aligned(base.sass(), head.sass()) : List.of();
        List<Line> shown = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            if (IntStream.rangeClosed(Math.max(0, i - CONTEXT_LINES), Math.min(all.size() - 1, i + CONTEXT_LINES))
                    .anyMatch(near -> all.get(near).differs())) {
                shown.add(all.get(i));
            } else if (!shown.isEmpty() && !shown.getLast().equals(Line.GAP)) {
                shown.add(Line.GAP);
            }
        }
        return shown;
    }

    /** By the longest common subsequence. */
    static List<Line> aligned(List<String> base, List<String> head) {
        List<String> left = base.stream().map(CodeChange::opcode).toList();
        List<String> right = head.stream().map(CodeChange::opcode).toList();
        int[][] common = new int[left.size() + 1][right.size() + 1];
        for (int i = left.size() - 1; i >= 0; i--) {
            for (int j = right.size() - 1; j >= 0; j--) {
                common[i][j] = left.get(i).equals(right.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        List<Line> lines = new ArrayList<>();
        for (int i = 0, j = 0; i < left.size() || j < right.size(); ) {
            if (i < left.size() && j < right.size() && left.get(i).equals(right.get(j))) {
                lines.add(new Line(base.get(i++), head.get(j++)));
            } else if (j == right.size() || (i < left.size() && common[i + 1][j] >= common[i][j + 1])) {
                lines.add(new Line(base.get(i++), ""));
            } else {
                lines.add(new Line("", head.get(j++)));
            }
        }
        return lines;
    }
}
