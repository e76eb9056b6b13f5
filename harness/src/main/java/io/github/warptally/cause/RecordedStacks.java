package io.github.warptally.cause;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;

/** Cuts Flight Recorder's stack traces down to what JMH times. */
final class RecordedStacks {
    private static final String STUB = "_jmhStub";

    /** The parser hands out one object for all events with the same trace. */
    private final IdentityHashMap<RecordedStackTrace, Map<String, Optional<CallStack>>> known = new IdentityHashMap<>();

    /**
     * Empty for a worker of JMH's that is outside the timed code.
     *
     * @param leaf a frame to add, or ""
     */
    Optional<CallStack> of(RecordedStackTrace trace, boolean worker, String leaf) {
        return known.computeIfAbsent(trace, _ -> new HashMap<>())
                .computeIfAbsent(worker + leaf, _ -> cut(trace, worker, leaf));
    }

    private static Optional<CallStack> cut(RecordedStackTrace trace, boolean worker, String leaf) {
        List<RecordedFrame> frames = trace.getFrames().reversed().stream()
                .filter(frame -> frame.getMethod() != null && !frame.getMethod().isHidden())
                .toList();
        if (!worker || trace.isTruncated()) {
            return Optional.of(stack(worker ? "(deep stacks)" : "(other threads)", frames, leaf));
        }
        int stub = frames.size() - 1;
        while (stub >= 0 && !name(frames.get(stub)).endsWith(STUB)) {
            stub--;
        }
        if (stub < 0) {
            return Optional.empty();
        }
        List<RecordedFrame> inner = frames.subList(stub + 1, frames.size());
        if (inner.isEmpty() || CallStack.isPlatform(fullName(inner.getFirst()))) {
            return Optional.of(CallStack.of("(JMH's loop)"));
        }
        // The stub of "run" is "run_avgt_jmhStub". Whatever else it calls is a fixture, which is not timed.
        return name(frames.get(stub)).matches("\\Q" + name(inner.getFirst()) + "\\E_[a-z]+" + STUB)
                ? Optional.of(stack("", inner, leaf))
                : Optional.empty();
    }

    private static CallStack stack(String root, List<RecordedFrame> frames, String leaf) {
        List<String> names = new ArrayList<>(root.isEmpty() ? List.of() : List.of(root));
        int owner = 0;
        int line = 0;
        for (RecordedFrame frame : frames) {
            String name = fullName(frame);
            // A method that calls itself would make a tower of the flame graph.
            if (names.isEmpty() || !names.getLast().equals(name)) {
                names.add(name);
            }
            if (!CallStack.isPlatform(name)) {
                owner = names.size() - 1;
                line = Math.max(0, frame.getLineNumber());
            }
        }
        if (!leaf.isEmpty()) {
            names.add(leaf);
        }
        return new CallStack(names, owner, line);
    }

    private static String name(RecordedFrame frame) {
        return frame.getMethod().getName();
    }

    /** The compiler numbers lambdas through the whole class, so a new one renames the others. */
    private static String fullName(RecordedFrame frame) {
        return frame.getMethod().getType().getName() + "." + name(frame).replaceFirst("^(lambda\\$.*)\\$\\d+$", "$1");
    }
}
