package io.github.warptally.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps apart what one benchmark scored on different runtimes, which as forks would hide any change. */
final class Runtimes {
    private static final String PARAMETER = "runtime";

    /** kotlinx-benchmark writes JMH's formats, and only a file's name tells its target. */
    private static final Pattern KOTLIN_TARGET = Pattern.compile("(jvm|js|jsIr|wasm|wasmJs|wasmWasi|native"
            + "|(?:linux|macos|mingw|ios|tvos|watchos|androidNative)\\w*(?:X64|X86|Arm64|Arm32))\\.\\w+");

    private static final Pattern JVM = Pattern.compile("JDK (?:1\\.)?(\\d+)[^,]*(?:, (.+? VM))?.*");

    private Runtimes() {}

    /** Adds a parameter to each benchmark that is there for several runtimes. */
    static List<Measurement> separate(List<Measurement> all) {
        Map<Key, Set<String>> runtimes = new HashMap<>();
        List<Optional<String>> names = all.stream().map(Runtimes::name).toList();
        if (names.stream().flatMap(Optional::stream).distinct().count() < 2) {
            return all;
        }
        for (int i = 0; i < all.size(); i++) {
            Set<String> known = runtimes.computeIfAbsent(all.get(i).key().abridged(), _ -> new HashSet<>());
            names.get(i).ifPresent(known::add);
        }
        List<Measurement> separate = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Measurement one = all.get(i);
            boolean several =
                    runtimes.getOrDefault(one.key().abridged(), Set.of()).size() > 1;
            separate.add(several ? on(names.get(i).orElse("unknown"), one) : one);
        }
        return separate;
    }

    /** For files that do not say what they ran on. */
    static boolean mayDiffer(Measurement one, Measurement other) {
        return Math.abs(Math.log(one.nanosPerOperation() / other.nanosPerOperation())) > Math.log(3)
                && !one.origin().file().equals(other.origin().file())
                && (name(one).isEmpty() || name(other).isEmpty());
    }

    /** Updates of one JDK are one runtime, and a report notes that they were merged. */
    private static Optional<String> name(Measurement measurement) {
        Matcher target =
                KOTLIN_TARGET.matcher(String.valueOf(measurement.origin().file().getFileName()));
        if (target.matches()) {
            return Optional.of(target.group(1));
        }
        return measurement.facts().getOrDefault(Fact.JVM, Set.of()).stream()
                .map(JVM::matcher)
                .filter(Matcher::matches)
                .map(jvm -> "JDK " + jvm.group(1)
                        + (jvm.group(2) == null || jvm.group(2).startsWith("OpenJDK") ? "" : " " + jvm.group(2)))
                .findFirst();
    }

    private static Measurement on(String runtime, Measurement measurement) {
        Key key = measurement.key();
        var params = new TreeMap<>(key.params());
        params.merge(PARAMETER, runtime, (own, added) -> own + " on " + added);
        return measurement.under(new Key(key.benchmark(), params, key.mode(), key.threads()));
    }
}
