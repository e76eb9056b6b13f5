package io.github.warptally.cause;

import io.github.warptally.cause.ProfileChange.Part;
import io.github.warptally.result.KernelDetails;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Names the methods that gained the time or the allocation. */
final class JavaCause {
    private static final int MOST_LISTED = 5;
    private static final double LEAST_LISTED_SHARE = 0.05;
    /** Allocation is estimated from samples, and from a count of operations that is an estimate too. */
    private static final double LEAST_ALLOCATION_CHANGE = 0.25;
    /** Half of the smallest object. */
    private static final double LEAST_BYTES = 8;
    /** A thread allocates some bytes a nanosecond, so less than this costs under 1 % of its time. */
    private static final double LEAST_BYTES_PER_NANO = 0.02;

    private JavaCause() {}

    /** @param timeChanged false if only a counter's gate failed */
    static Optional<Diagnosis> of(ProfileChange time, ProfileChange allocation, boolean timeChanged) {
        List<String> clauses = new ArrayList<>();
        List<String> details = new ArrayList<>();
        List<FlameGraph> flames = new ArrayList<>();
        if (timeChanged) {
            clauses.add(Amount.NANOS.signed(gain(time)) + " " + place(time));
            details.addAll(listing("Time", time, Amount.NANOS));
            flames.add(FlameGraph.of(FlameGraph.Subject.TIME, time));
        }
        if (moved(allocation)) {
            if (!timeChanged || canExplain(allocation, time)) {
                String amount = Amount.BYTES.signed(gain(allocation)) + " allocated ";
                Optional<String> slower = timeChanged ? method(time) : Optional.empty();
                if (slower.isPresent() && slower.equals(method(allocation))) {
                    String call = call(allocation, allocation.culprit().orElseThrow());
                    clauses.add(amount + "there" + (place(time).contains(call) ? "" : call));
                } else {
                    // What names a method comes first.
                    clauses.add(slower.isPresent() ? 1 : 0, amount + place(allocation));
                }
            }
            details.addAll(listing("Allocation", allocation, Amount.BYTES));
            flames.add(FlameGraph.of(FlameGraph.Subject.ALLOCATION, allocation));
        }
        return clauses.isEmpty()
                ? Optional.empty()
                : Optional.of(new Diagnosis(
                        String.join(", and ", clauses),
                        details,
                        flames,
                        KernelDetails.NOTHING,
                        KernelDetails.NOTHING,
                        List.of()));
    }

    private static boolean moved(ProfileChange allocation) {
        double most = Math.max(allocation.base().total(), allocation.head().total());
        return Math.abs(allocation.gain()) >= Math.max(LEAST_BYTES, LEAST_ALLOCATION_CHANGE * most);
    }

    private static boolean canExplain(ProfileChange allocation, ProfileChange time) {
        return allocation.gain() * time.gain() > 0 && Math.abs(allocation.gain() / time.gain()) >= LEAST_BYTES_PER_NANO;
    }

    /** A method that took over another's work has not gained more than the whole did. */
    private static double gain(ProfileChange change) {
        return change.culprit()
                .or(change::commonCaller)
                .filter(_ -> change.seenCulprit().isEmpty())
                .map(Part::gain)
                .filter(gain -> Math.abs(gain) < Math.abs(change.gain()))
                .orElseGet(change::gain);
    }

    private static String place(ProfileChange change) {
        return change.seenCulprit()
                .map(method -> "in " + describe(change, method) + " and " + CallStack.UNSEEN)
                .or(() -> change.culprit().map(method -> "in " + describe(change, method)))
                .or(() -> change.commonCaller().map(caller -> "in what " + CallStack.shorten(caller.name()) + " calls"))
                .orElse("in no one method");
    }

    /** As in "Parser.parse (Pattern.compile at line 42), called by Cache.check". */
    private static String describe(ProfileChange change, Part method) {
        return CallStack.shorten(method.name())
                + call(change, method)
                + change.newCaller(method)
                        .map(caller -> ", called by " + CallStack.shorten(caller))
                        .orElse("");
    }

    private static Optional<String> method(ProfileChange change) {
        return change.culprit().map(Part::name).filter(CallStack::isMethod);
    }

    private static String call(ProfileChange change, Part method) {
        return change.callee(method)
                .map(callee -> " (" + CallStack.shorten(callee)
                        + change.line(method, callee)
                                .map(line -> " at line " + line)
                                .orElse("")
                        + ")")
                .orElse("");
    }

    private static List<String> listing(String subject, ProfileChange change, Amount amount) {
        return change.methods().stream()
                .filter(method -> Math.abs(method.gain() / change.gain()) >= LEAST_LISTED_SHARE)
                .filter(change::isBeyondChance)
                .sorted((one, other) -> Double.compare(Math.abs(other.gain()), Math.abs(one.gain())))
                .limit(MOST_LISTED)
                .map(method -> subject + " in " + method.name() + ": " + amount.fromTo(method.base(), method.head()))
                .toList();
    }
}
