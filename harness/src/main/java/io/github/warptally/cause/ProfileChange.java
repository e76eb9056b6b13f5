package io.github.warptally.cause;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where two profiles differ, of which both are for one operation. */
record ProfileChange(Profile base, Profile head) {
    /** What a method, or some other part of the profiles, has on each side. */
    record Part(String name, double base, double head) {
        double gain() {
            return head - base;
        }
    }

    /** A method with less of the change is not called its cause. */
    private static final double LEAST_SHARE = 0.4;
    /** The share of a method's gain that one of its calls or callers must have, to be named with it. */
    private static final double MOST = 0.6;
    /** In standard errors. */
    private static final double BEYOND_CHANCE = 3;
    /** A busy machine makes the sampler skip a part of any fork, and that part varies. */
    private static final double LEAST_UNSEEN_SHIFT = 0.15;

    private static final double LEAST_SEEN_SHARE = 0.02;

    double gain() {
        return head.total() - base.total();
    }

    /** Each method with what it does itself or has the platform do. Those that moved most as the whole did are first. */
    List<Part> methods() {
        return parts(stack -> Stream.of(stack.ownMethod()));
    }

    private List<Part> parts(Function<CallStack, Stream<String>> names) {
        Map<String, Double> before = base.by(names);
        Map<String, Double> after = head.by(names);
        Set<String> all = new HashSet<>(before.keySet());
        all.addAll(after.keySet());
        double way = Math.signum(gain());
        return all.stream()
                .map(name -> new Part(name, before.getOrDefault(name, 0.0), after.getOrDefault(name, 0.0)))
                .sorted(Comparator.<Part>comparingDouble(part -> -way * part.gain())
                        .thenComparing(Part::name))
                .toList();
    }

    boolean isBeyondChance(Part method) {
        double shift = Math.abs(method.head / head.total() - method.base / base.total());
        return (!method.name.equals(CallStack.UNSEEN) || shift >= LEAST_UNSEEN_SHIFT)
                && isBeyondChance(method, stack -> stack.ownMethod().equals(method.name));
    }

    private boolean isBeyondChance(Part part, Predicate<CallStack> stacks) {
        return Math.abs(part.gain()) > BEYOND_CHANCE * Math.sqrt(base.variance(stacks) + head.variance(stacks));
    }

    /** The one method that has much of the change. */
    Optional<Part> culprit() {
        return methods().stream()
                .findFirst()
                .filter(method -> method.gain() / gain() >= LEAST_SHARE && isBeyondChance(method));
    }

    /** Where the time that the sampler missed leads: the one method that has much of the change in what it saw. */
    Optional<Part> seenCulprit() {
        Predicate<CallStack> isSeen = stack -> !stack.ownMethod().equals(CallStack.UNSEEN);
        var seen = new ProfileChange(base.where(isSeen), head.where(isSeen));
        return culprit()
                .filter(part -> part.name.equals(CallStack.UNSEEN) && seen.gain() / gain() >= LEAST_SEEN_SHARE)
                .flatMap(_ -> seen.culprit());
    }

    /** For a change that is spread over several methods: the innermost one that calls most of them. */
    Optional<Part> commonCaller() {
        Profile heavier = gain() > 0 ? head : base;
        return parts(stack -> stack.frames().stream().limit(stack.owner() + 1L).distinct()).stream()
                .filter(part -> part.gain() / gain() >= MOST)
                .filter(part -> CallStack.isMethod(part.name) && !CallStack.isPlatform(part.name))
                .filter(part -> isBeyondChance(part, stack -> stack.frames().contains(part.name)))
                .max(Comparator.comparingInt(part -> heaviest(heavier.by(stack ->
                                Stream.of(stack.frames().indexOf(part.name)).filter(depth -> depth >= 0)))
                        .orElse(0)));
    }

    /** What the method calls in the platform, or makes, if that has most of its gain. */
    Optional<String> callee(Part method) {
        return within(method, stack -> stack.callee().stream()).map(Part::name);
    }

    /** A caller that only the heavier side has, if most of the method's gain comes through it. */
    Optional<String> newCaller(Part method) {
        Set<String> known =
                (gain() > 0 ? base : head).by(stack -> stack.frames().stream()).keySet();
        return within(
                        method,
                        stack -> stack.frames().stream()
                                .limit(stack.owner())
                                .filter(frame -> !known.contains(frame) && !CallStack.isPlatform(frame))
                                .limit(1))
                .filter(_ -> known.contains(method.name))
                .map(Part::name);
    }

    private Optional<Part> within(Part method, Function<CallStack, Stream<String>> names) {
        return parts(stack -> stack.ownMethod().equals(method.name) ? names.apply(stack) : Stream.empty()).stream()
                .findFirst()
                .filter(part -> part.gain() / method.gain() >= MOST);
    }

    /** Head's line for a call, if there is one place that makes most of them. */
    Optional<Integer> line(Part method, String callee) {
        Profile calls = head.where(
                stack -> stack.ownMethod().equals(method.name) && stack.callee().equals(Optional.of(callee)));
        Map<Integer, Double> lines = calls.by(stack -> Stream.of(stack.line()));
        return heaviest(lines).filter(line -> line > 0 && lines.getOrDefault(line, 0.0) >= 0.9 * calls.total());
    }

    private static <K> Optional<K> heaviest(Map<K, Double> weights) {
        return weights.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
