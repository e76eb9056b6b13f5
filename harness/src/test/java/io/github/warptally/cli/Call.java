package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The command, called as a function. */
record Call(int status, String out, String err) {
    static Call of(Object... arguments) {
        return in(Map.of(), arguments);
    }

    /** Each side is a path, or a benchmark to write as JSON. */
    static Call compare(Object base, Object head, Object... options) {
        Stream<Object> sides =
                Stream.of(base, head).map(side -> side instanceof Bench bench ? Form.JSON.file(bench) : side);
        return of(Stream.of(Stream.of("compare"), sides, Stream.of(options))
                .flatMap(part -> part)
                .toArray());
    }

    static Call in(Map<String, String> environment, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Warptally.run(
                new Terminal(out, new PrintWriter(err, true), false, environment),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Call(status, out.toString(), err.toString());
    }

    /** The entries of a report in JSON. */
    List<JsonNode> rows() throws IOException {
        JsonNode root = new ObjectMapper().readTree(out);
        assertThat(root.propertyNames()).containsExactly("benchmarks");
        return root.get("benchmarks").valueStream().toList();
    }

    List<String> each(String field) throws IOException {
        return rows().stream().map(row -> row.get(field).asString()).toList();
    }

    void assertUndecided(String... words) {
        assertThat(out).startsWith("Undecided").contains(words);
        assertNoVerdict(words);
    }

    void assertNoVerdict(String... words) {
        assertThat(err).contains(words).doesNotContain("\tat ");
        assertThat(status).isEqualTo(2);
    }
}
