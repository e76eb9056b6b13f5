package io.github.warptally.cause;

import io.github.warptally.metric.Metric;
import io.github.warptally.metric.Role;
import io.github.warptally.metric.Unit;
import io.github.warptally.result.Inside;
import io.github.warptally.result.Inside.Kernel;
import io.github.warptally.result.Measurement;
import io.github.warptally.result.Series;
import io.github.warptally.stats.Digits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the kernel that gained the time, or else the calls of the driver that changed. */
final class GpuCause {
    /** One kernel on both sides. A side that lacks it has no launch of it. */
    private record Pair(Kernel base, Kernel head) {
        double gain() {
            return head.nanos() - base.nanos();
        }
    }

    private record Trait(String name, String words) {}

    private static final List<Trait> TRAITS = List.of(
            new Trait("grid", "grid"),
            new Trait("block", "block"),
            new Trait("registers", "registers"),
            new Trait("localBytes", "spilled or local bytes"),
            new Trait("sharedBytes", "shared bytes"));

    /** Kernels with less of the change are not called its cause. */
    static final double LEAST_SHARE = 0.4;
    /** Calls are counted exactly, but a benchmark need not make the same ones in each operation. */
    private static final double LEAST_CHANGE = 0.02;

    private static final int MOST_LISTED = 5;

    private GpuCause() {}

    /** @param gain the nanoseconds that the timed forks gained, or 0 if only a counter's gate failed */
    static Optional<Diagnosis> of(Measurement base, Measurement head, double gain) {
        List<Pair> kernels = pairs(base.inside(), head.inside()).stream()
                .sorted(Comparator.comparingDouble(pair -> (gain < 0 ? 1 : -1) * pair.gain()))
                .toList();
        List<String> calls = calls(base, head);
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
                        name(pair) + ": " + Amount.NANOS.fromTo(pair.base.nanos(), pair.head.nanos()) + traits(pair)));
        String sentence = inKernels
                ? Amount.NANOS.signed(kernels.getFirst().gain()) + " in " + name(kernels.getFirst())
                        + traits(kernels.getFirst())
                : String.join(", ", calls) + " an operation";
        return Optional.of(new Diagnosis(sentence, details, List.of(), base.inside(), head.inside()));
    }

    /** By name. The heaviest kernel that only base has and the heaviest that only head has are taken as one. */
    private static List<Pair> pairs(Inside base, Inside head) {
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
        return new Kernel(kernel.name(), 0, 0, kernel.traits());
    }

    /** The heaviest first, each with the traits of its heaviest shape. */
    private static List<Kernel> byName(Inside inside) {
        Comparator<Kernel> heaviestFirst = Comparator.comparingDouble(kernel -> -kernel.nanos());
        Map<String, Kernel> sums = new LinkedHashMap<>();
        for (Kernel shape : inside.kernels().stream().sorted(heaviestFirst).toList()) {
            sums.merge(
                    shape.name(),
                    shape,
                    (sum, _) -> new Kernel(
                            sum.name(), sum.launches() + shape.launches(), sum.nanos() + shape.nanos(), sum.traits()));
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
        if (differ(pair.base.launches(), pair.head.launches())) {
            changes.add("launches from " + count(pair.base.launches()) + " to " + count(pair.head.launches()));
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

    /** Nothing is concluded from a count that one side lacks. */
    private static List<String> calls(Measurement base, Measurement head) {
        return Metric.TRACED.stream()
                .filter(metric -> metric.role() != Role.EFFECT && metric != Metric.REGISTERS)
                .flatMap(metric -> call(
                        metric,
                        base.metrics().get(metric.label()),
                        head.metrics().get(metric.label())))
                .toList();
    }

    private static Stream<String> call(Metric metric, @Nullable Series base, @Nullable Series head) {
        if (base == null || head == null || !differ(base.score(), head.score())) {
            return Stream.empty();
        }
        return Stream.of(metric.noun() + " "
                + (metric.unit() == Unit.BYTES
                        ? Amount.BYTES.fromTo(base.score(), head.score())
                        : "from " + count(base.score()) + " to " + count(head.score())));
    }

    private static boolean differ(double base, double head) {
        return Math.abs(head - base) > LEAST_CHANGE * Math.max(1, Math.max(base, head));
    }

    private static String count(double value) {
        return Digits.decimals(value, 2).replaceFirst("\\.?0+$", "");
    }
}
