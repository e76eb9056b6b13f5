package io.github.warptally.recorder;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The JVM's options that write the user's files or take the user's ports, which a second JVM must not do again. */
final class FileOptions {
    private static final String WRITING =
            "-XX:\\+?(StartFlightRecording|FlightRecorder|UnlockCommercialFeatures|LogFile|LogCompilation|LogVMOutput"
                    + "|ArchiveClassesAtExit|AutoCreateSharedArchive|DumpLoadedClassList|AOTCacheOutput|AOTConfiguration|AOTMode"
                    + "|PerfDataSaveToFile|PerfDataSaveFile|DumpPerfMapAtExit|HeapDump|OnError|OnOutOfMemoryError)"
                    + "|-Xlog|-agentpath:|-agentlib:|-Xrun|-Dcom\\.sun\\.management\\.jmxremote";

    private static final Pattern OPTION = Pattern.compile("(?s)(" + WRITING + ").*");

    /** In a variable, quotes keep an option's spaces inside it. */
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");

    private FileOptions() {}

    static List<String> without(List<String> options) {
        return options.stream().filter(OPTION.asMatchPredicate().negate()).toList();
    }

    /** Takes the value of a variable such as {@code JAVA_TOOL_OPTIONS}. */
    static String without(String variable) {
        return WORD.matcher(variable)
                .results()
                .map(word -> word.group())
                .filter(word -> !OPTION.matcher(word.replaceAll("[\"']", "")).matches())
                .collect(Collectors.joining(" "));
    }
}
