package io.github.warptally.report.html;

import static java.util.Objects.requireNonNull;

import io.github.warptally.report.json.JsonFields;
import io.github.warptally.result.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.CharacterEscapes;

/** One page that needs no network. Its scripts draw it from the data, which they only ever treat as text. */
final class Page {
    private Page() {}

    /** The headline goes in as markup, so it must hold no name from a result. */
    static void write(String headline, List<String> scripts, Consumer<JsonGenerator> data, Writer out)
            throws IOException {
        String script = resource("dom.js") + resource("plots.js");
        for (String name : scripts) {
            script += resource(name);
        }
        out.write("""
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
                <title>warptally: %s</title>
                <style>%s</style>
                <body>
                <noscript><h1>%s</h1><p>The rest of this report is drawn by a script.</p></noscript>
                <script type="application/json" id="data">""".formatted(hash(script), headline, resource("page.css"), headline));
        JsonFields.write(JsonFields.format().characterEscapes(new MarkupEscapes()), out, data);
        out.write("</script>\n<script>" + script + "</script>\n</body>\n</html>\n");
    }

    /** Keeps a name from closing the element that holds the data. */
    private static final class MarkupEscapes extends CharacterEscapes {
        private final int[] codes = standardAsciiEscapesForJSON();

        MarkupEscapes() {
            "<>&".chars().forEach(c -> codes[c] = ESCAPE_STANDARD);
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return null;
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
            // A browser turns CRLF into LF before it checks the script's hash.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        }
    }

    private static String hash(String script) {
        return Base64.getEncoder().encodeToString(Sha256.start().digest(script.getBytes(StandardCharsets.UTF_8)));
    }
}
