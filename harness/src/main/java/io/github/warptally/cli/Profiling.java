package io.github.warptally.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * JMH's options for a gate, split into those that name warptally's profilers and the rest.
 *
 * @param own what follows each such {@code -prof}
 */
record Profiling(List<String> own, List<String> rest) {
    /** Every jar that has the profilers has this. */
    static final String ENTRY = "cpu-counters.class";

    private static final Pattern OWN = Pattern.compile(
            "(gpu-counters|gpu-kernels|gpu-hotspots|cpu-counters|io\\.github\\.warptally\\.[\\w.]+)(:.*)?");

    static Profiling of(List<String> jmhOptions) {
        List<String> own = new ArrayList<>();
        List<String> rest = new ArrayList<>();
        for (String word : jmhOptions) {
            String value = word.replaceFirst("^--?prof=", "");
            boolean joined = !value.equals(word);
            if (OWN.matcher(value).matches()
                    && (joined || (!rest.isEmpty() && rest.getLast().matches("--?prof")))) {
                own.add(value);
                if (!joined) {
                    rest.removeLast();
                }
            } else {
                rest.add(word);
            }
        }
        return new Profiling(own, rest);
    }

    /** Those options, with these profilers in place of the ones that they named. */
    List<String> with(List<String> profilers) {
        List<String> options = new ArrayList<>();
        profilers.forEach(profiler -> options.addAll(List.of("-prof", profiler)));
        options.addAll(rest);
        return options;
    }
}
