package io.github.warptally.cause;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Both sides' call trees in one.
 *
 * @param frames each is followed by those that it calls
 */
public record FlameGraph(Subject subject, List<Frame> frames) {
    public enum Subject {
        /** In nanoseconds for each operation. */
        TIME,
        /** In bytes for each operation. */
        ALLOCATION
    }

    /** The figures include all that it calls. */
    public record Frame(String name, int depth, double base, double head) {}

    private static final double LEAST_SHARE = 0.005;
    private static final int DEEPEST = 80;

    private static final class Node {
        final Map<String, Node> callees = new TreeMap<>();
        final double[] sides = new double[2];
    }

    static FlameGraph of(Subject subject, ProfileChange change) {
        var root = new Node();
        add(root, change.base(), 0);
        add(root, change.head(), 1);
        List<Frame> frames = new ArrayList<>();
        flatten("each operation", root, 0, LEAST_SHARE * Math.max(root.sides[0], root.sides[1]), frames);
        return new FlameGraph(subject, frames);
    }

    private static void add(Node root, Profile profile, int side) {
        profile.by(stack -> Stream.of(stack.frames())).forEach((frames, weight) -> {
            Node node = root;
            node.sides[side] += weight;
            for (String frame : frames.subList(0, Math.min(DEEPEST, frames.size()))) {
                node = node.callees.computeIfAbsent(frame, _ -> new Node());
                node.sides[side] += weight;
            }
        });
    }

    private static void flatten(String name, Node node, int depth, double least, List<Frame> frames) {
        if (Math.max(node.sides[0], node.sides[1]) >= least) {
            frames.add(new Frame(CallStack.shorten(name), depth, node.sides[0], node.sides[1]));
            node.callees.forEach((callee, below) -> flatten(callee, below, depth + 1, least, frames));
        }
    }
}
