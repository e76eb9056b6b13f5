package io.github.warptally.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FileOptionsTest {
    private static final List<String> KEPT =
            List.of("-Xmx1g", "-XX:+UseZGC", "-Dlog=-Xlog:gc", "-Dname=two words", "-javaagent:weaver.jar", "-ea");
    private static final List<String> DROPPED = List.of(
            "-XX:StartFlightRecording=filename=my run.jfr",
            "-Xlog:gc:file=gc.log",
            "-Xloggc:gc.log",
            "-XX:+LogCompilation",
            "-agentlib:jdwp=address=5005",
            "-XX:ArchiveClassesAtExit=app.jsa");

    @Provide
    Arbitrary<List<String>> options() {
        return Arbitraries.oneOf(Arbitraries.of(KEPT), Arbitraries.of(DROPPED))
                .list()
                .ofMaxSize(8);
    }

    @Property(seed = "11", tries = 200)
    void dropsWhatWritesAndKeepsTheRestInOrder(@ForAll("options") List<String> options) {
        List<String> kept = options.stream().filter(KEPT::contains).toList();
        assertThat(FileOptions.without(options)).isEqualTo(kept);
        assertThat(FileOptions.without(asVariable(options))).isEqualTo(asVariable(kept));
    }

    private static String asVariable(List<String> options) {
        return String.join(
                " ",
                options.stream()
                        .map(option -> option.contains(" ") ? '"' + option + '"' : option)
                        .toList());
    }
}
