package io.github.warptally.launch;

import io.github.warptally.host.ForkServer;
import io.github.warptally.metric.Metric;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.openjdk.jmh.runner.Runner;

/** What warptally puts first on a build's class path: its profilers and the host's code, but none of its libraries. */
public record OwnClasses(List<Path> entries) {
    private static final Pattern OWN = Pattern.compile(
            "io/github/warptally/.*[^/]|[a-z]+-[a-z]+\\.class|META-INF/services/org\\.openjdk\\.jmh\\.profile\\.Profiler");

    /** Where they share the command's jar with its libraries, they are copied to this jar. */
    public static OwnClasses in(Path jar) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path source : sources()) {
            entries.add(ClassPath.fitting(source.equals(sourceOf(Runner.class)) ? copy(source, jar) : source));
        }
        return new OwnClasses(entries);
    }

    private static List<Path> sources() {
        return Stream.of(Metric.class, ForkServer.class)
                .map(OwnClasses::sourceOf)
                .distinct()
                .toList();
    }

    /** Another version could count otherwise. */
    public static String digest() throws IOException {
        return new ClassPath(sources(), sources()).digest();
    }

    /** The jar or folder that the class came from. */
    public static Path sourceOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static Path copy(Path source, Path jar) throws IOException {
        try (var from = new ZipFile(source.toFile());
                var to = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (ZipEntry entry : from.stream()
                    .filter(one -> OWN.matcher(one.getName()).matches())
                    .toList()) {
                // Stored, which is quicker to write and to load.
                var stored = new ZipEntry(entry.getName());
                stored.setMethod(ZipEntry.STORED);
                stored.setSize(entry.getSize());
                stored.setCrc(entry.getCrc());
                to.putNextEntry(stored);
                from.getInputStream(entry).transferTo(to);
            }
        }
        return jar;
    }
}
