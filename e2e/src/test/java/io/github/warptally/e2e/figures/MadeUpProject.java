package io.github.warptally.e2e.figures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Outcome;
import io.github.warptally.e2e.workload.Paced;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.SplittableRandom;

/** Makes jars and repositories of any size around {@link Paced}, without a compiler. */
final class MadeUpProject {
    private static final int ENTRY_BYTES = 4_000;

    private MadeUpProject() {}

    /** The milliseconds that the benchmark sleeps. */
    private static String pace(boolean slow) {
        return "a=" + (slow ? 30 : 10);
    }

    /** The further benchmarks are listed, but have no code of their own. */
    static void jar(Cli cli, String name, int benchmarks, int entries, boolean slow) throws IOException {
        cli.buildPaced(name, pace(slow));
        try (FileSystem jar =
                FileSystems.newFileSystem(cli.folder().resolve(name), Map.of("compressionMethod", "STORED"))) {
            Path list = jar.getPath("META-INF/BenchmarkList");
            String paced = Paced.class.getName();
            String line = Files.readAllLines(list).stream()
                    .filter(listed -> listed.contains(paced))
                    .findFirst()
                    .orElseThrow();
            var more = new StringBuilder();
            for (int i = 0; i < benchmarks; i++) {
                String other = "demo.Suite" + i;
                more.append(line.replace(paced.length() + " " + paced, other.length() + " " + other) + "\n");
            }
            Files.writeString(list, more, StandardOpenOption.APPEND);
            var random = new SplittableRandom(1);
            byte[] content = new byte[ENTRY_BYTES];
            for (int i = 0; i < entries; i++) {
                random.nextBytes(content);
                Files.write(
                        Files.createDirectories(jar.getPath("demo/p" + i / 100)).resolve("C" + i + ".class"), content);
            }
        }
    }

    /** The commit "first" has the files, and so many others follow it. One of them makes the benchmark slow. */
    static void repository(Path folder, int files, int commits) throws IOException {
        Path stream = folder.resolve("tmp/commits");
        try (Writer out = Files.newBufferedWriter(stream, UTF_8)) {
            for (int commit = 0; commit <= commits; commit++) {
                out.write(
                        "commit refs/heads/main\nmark :%d\ncommitter Demo <demo@example.org> %1$d +0000\ndata 7\nChange\n"
                                .formatted(commit + 1));
                file(out, "classes/pace.properties", pace(commit > commits / 3));
                file(out, "notes.txt", "Change " + commit);
                for (int i = 0; commit == 0 && i < files; i++) {
                    String path = i % 5 == 0 ? "classes/p%d/C%d.class" : "src/p%d/C%d.java";
                    file(out, path.formatted(i / 100, i), ("int field" + i + ";\n").repeat(200));
                }
            }
            out.write("reset refs/tags/first\nfrom :1\n");
        }
        Outcome git = Outcome.of(new ProcessBuilder(
                        "sh",
                        "-ec",
                        "git init -qb main; git fast-import --quiet <tmp/commits; rm tmp/commits; git reset -q --hard")
                .directory(folder.toFile()));
        assertThat(git.status()).as(git.console()).isZero();
    }

    private static void file(Writer out, String path, String content) throws IOException {
        out.write("M 644 inline " + path + "\ndata " + content.length() + "\n" + content + "\n");
    }
}
