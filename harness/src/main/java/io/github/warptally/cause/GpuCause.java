package io.github.warptally.cause;

import io.github.warptally.compare.FaultChange;
import io.github.warptally.result.KernelDetails;
import io.github.warptally.result.KernelDetails.Kernel;
import io.github.warptally.result.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the kernel that gained the time, or else the calls of the driver that changed. */
final class GpuCause {
    /** One kernel on both sides. A side that lacks it has no launch of it. */
    private record Pair(Kernel base, Kernel head) {
        double gain() {
            return head.nanos() - base.nanos();
        }

        Optional<CodeChange> code() {
            return CodeChange.of(base, head);
        }
    }

    /** One that is not {@code ofLaunch} follows from the code. */
    private record Trait(String name, String words, boolean ofLaunch) {}

    private static final List<Trait> TRAITS = List.of(
            new Trait("grid", "grid", true),
            new Trait("block", "block", true),
            new Trait("registers", "registers", false),
            new Trait("localBytes", "spilled or local bytes", false),
            new Trait("sharedBytes", "shared bytes", false));

    /** Kernels with less of the change are not called its cause. */
    static final double LEAST_SHARE = 0.4;

    private static final double LEAST_CHANGE = 0.02;

    private static final int MOST_LISTED = 5;
    private static final int MOST_HOT_LINES = 3;

    private GpuCause() {}

    /** @param gain the nanoseconds that the timed forks gained, or 0 if only a counter's gate failed */
    static Optional<Diagnosis> of(Measurement base, Measurement head, double gain) {
        List<Pair> kernels = pairs(base.details(), head.details()).stream()
                .sorted(Comparator.comparingDouble(pair -> (gain < 0 ? 1 : -1) * pair.gain()))
                .toList();
        List<String> calls = DriverCalls.changes(base, head);
        // A kernel that is launched or built differently is worth naming even where the host gained more.
        boolean reshaped = !kernels.isEmpty()
                && kernels.getFirst().gain() * gain >= 0
                && !traits(kernels.getFirst()).isEmpty();
        boolean inKernels = (reshaped && calls.isEmpty())
                || (gain != 0 && kernels.stream().mapToDouble(Pair::gain).sum() / gain >= LEAST_SHARE);
        if (!inKernels && calls.isEmpty()) {
            return Optional.empty();
        }
        List<String> details = new ArrayList<>(calls);
        kernels.stream()
                .filter(pair -> Math.abs(pair.gain()) >= LEAST_CHANGE * Math.max(Math.abs(gain), pair.base.nanos()))
                .limit(MOST_LISTED)
                .forEach(pair -> details.add(
                        name(pair) + ": " + Amount.NANOS.fromTo(pair.base.nanos(), pair.head.nanos()) + traits(pair)
                                + pair.code().map(code -> "; " + code.text()).orElse("")));
        if (!inKernels) {
            return Optional.of(new Diagnosis(
                    DriverCalls.sentence(calls), details, List.of(), base.details(), head.details(), List.of()));
        }
        Pair culprit = kernels.getFirst();
        details.addAll(limits("Base", base));
        details.addAll(limits("Head", head));
        return Optional.of(new Diagnosis(
                Amount.NANOS.signed(culprit.gain()) + " in " + name(culprit) + reason(culprit, base, head)
                        + traits(culprit),
                details,
                List.of(),
                base.details(),
                head.details(),
                culprit.code().map(CodeChange::diff).orElse(List.of())));
    }

    /** A new fault says the most, then a change of shape, which follows in brackets, and then one of the code. */
    private static String reason(Pair culprit, Measurement base, Measurement head) {
        return FaultChange.of(base.details().limits(), head.details().limits(), culprit.gain() > 0).stream()
                .findFirst()
                .map(fault -> ": " + fault)
                .or(() -> culprit.code()
                        .filter(code -> code.changed() || traits(culprit).isEmpty())
                        .filter(_ -> !isRelaunched(culprit))
                        .map(code -> ", " + code.text()))
                .orElse("");
    }

    private static boolean isRelaunched(Pair pair) {
        return DriverCalls.differ(pair.base.launches(), pair.head.launches())
                || TRAITS.stream()
                        .filter(Trait::ofLaunch)
                        .anyMatch(trait -> !trait(pair.base, trait).equals(trait(pair.head, trait)));
    }

    private static List<String> limits(String side, Measurement traced) {
        return Stream.of(
                        Stream.ofNullable(traced.limit()),
                        traced.details().limits().sentences().stream(),
                        traced.details().hotLines().stream()
                                .limit(MOST_HOT_LINES)
                                .map(line -> line.place() + " has " + Math.round(line.share()) + " % of the samples ("
                                        + line.stalls() + ")"))
                .flatMap(lines -> lines)
                .map(line -> side + ": " + line)
                .toList();
    }

    /** By name. The heaviest kernel that only base has and the heaviest that only head has are taken as one. */
    private static List<Pair> pairs(KernelDetails base, KernelDetails head) {
        List<Kernel> before = new ArrayList<>(byName(base));
        List<Kernel> added = new ArrayList<>();
        List<Pair> pairs = new ArrayList<>();
        for (Kernel kernel : byName(head)) {
            Optional<Kernel> same = before.stream()
                    .filter(other -> other.name().equals(kernel.name()))
                    .findFirst();
            same.ifPresent(before::remove);
            same.ifPresentOrElse(other -> pairs.add(new Pair(other, kernel)), () -> added.add(kernel));
        }
        if (!before.isEmpty() && !added.isEmpty()) {
            pairs.add(new Pair(before.removeFirst(), added.removeFirst()));
        }
        before.forEach(kernel -> pairs.add(new Pair(kernel, absent(kernel))));
        added.forEach(kernel -> pairs.add(new Pair(absent(kernel), kernel)));
        return pairs;
    }

    private static Kernel absent(Kernel kernel) {
        return new Kernel(kernel.name(), 0, 0, kernel.traits(), null);
    }

    /** The heaviest first, each with the traits of its heaviest shape. */
    private static List<Kernel> byName(KernelDetails details) {
        Comparator<Kernel> heaviestFirst = Comparator.comparingDouble(kernel -> -kernel.nanos());
        Map<String, Kernel> sums = new LinkedHashMap<>();
        for (Kernel shape : details.kernels().stream().sorted(heaviestFirst).toList()) {
            sums.merge(
                    shape.name(),
                    shape,
                    (sum, _) -> new Kernel(
                            sum.name(),
                            sum.launches() + shape.launches(),
                            sum.nanos() + shape.nanos(),
                            sum.traits(),
                            sum.code()));
        }
        return sums.values().stream().sorted(heaviestFirst).toList();
    }

    private static String name(Pair pair) {
        String head = withoutArguments(pair.head);
        String base = withoutArguments(pair.base);
        return "kernel " + head + (head.equals(base) ? "" : " in place of " + base);
    }

    private static String withoutArguments(Kernel kernel) {
        return kernel.name().replaceFirst("(?<=[\\w>])\\(.*\\)$", "");
    }

    private static String traits(Pair pair) {
        List<String> changes = new ArrayList<>();
        if (DriverCalls.differ(pair.base.launches(), pair.head.launches())) {
            changes.add("launches " + Amount.countFromTo(pair.base.launches(), pair.head.launches()));
        }
        for (Trait trait : TRAITS) {
            String base = trait(pair.base, trait);
            String head = trait(pair.head, trait);
            if (!base.equals(head) && !base.isEmpty() && !head.isEmpty()) {
                changes.add(trait.words + " from " + base + " to " + head);
            }
        }
        return changes.isEmpty() ? "" : " (" + String.join(", ", changes) + ")";
    }

    private static String trait(Kernel kernel, Trait trait) {
        return kernel.traits().getOrDefault(trait.name, "").replaceFirst("(?:x1)+$", "");
    }
}
