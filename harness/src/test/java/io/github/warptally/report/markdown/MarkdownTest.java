package io.github.warptally.report.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.Rendered;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MarkdownTest {
    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "@team",
                        "&#64;",
                        "&#x40;",
                        "&commat;",
                        "&#8203;",
                        "team",
                        "#1",
                        "GH-1",
                        "G",
                        "H-1",
                        "https:",
                        "//h.example",
                        "www.",
                        "[a](b)",
                        "![a](b)",
                        "[a]: b",
                        "<a href=b>",
                        "<img src=b>",
                        "<!--",
                        "-->",
                        "<code>",
                        "</code>",
                        "<sub>",
                        "</sub>",
                        "<br>",
                        "<details>",
                        "|",
                        "\n|-|\n",
                        "\\",
                        "`",
                        "**",
                        "> ",
                        "### ",
                        "\n",
                        "\n\n",
                        " ",
                        "$")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 1000, seed = "1")
    void defusedTextHasNoLinkMentionOrReference(@ForAll("hostile") String text) {
        String html = Rendered.html(text.lines().map(Markdown::defuse).collect(Collectors.joining("\n")));

        // GitHub's filters pass over code.
        assertThat(html.replaceAll("<code>[^<]*</code>", " "))
                .doesNotContainPattern("<(?!/?(p|h3|sub|br|pre|table|thead|tbody|tr|th|td)\\b)")
                .doesNotContainPattern("(@|&#64;)\\w|((?<!&)#|&#35;)\\d|GH-\\d|://");
    }

    @Property(tries = 300, seed = "1")
    void defusingLeavesAReportsRowAsItIs(@ForAll("hostile") String name, @ForAll String words) {
        String row = "| " + Markdown.prose(words + name) + " | &emsp;" + Markdown.code(name + words) + "<br><sub>"
                + Markdown.prose(name) + "</sub> |";

        assertThat(Markdown.defuse(row)).isEqualTo(row);
    }
}
