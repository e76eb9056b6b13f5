package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, driven through ChromeDriver on the loopback interface. */
public final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String address;

    public Browser() throws IOException, InterruptedException {
        Needs.that("browser", Needs.works("chromedriver", "--version"), "There is no ChromeDriver.");
        driver = new ProcessBuilder("chromedriver", "--port=0")
                .redirectErrorStream(true)
                .start();
        address = "http://127.0.0.1:"
                + driver.inputReader()
                        .lines()
                        .map(STARTED::matcher)
                        .filter(Matcher::find)
                        .findFirst()
                        .orElseThrow()
                        .group(1)
                + "/session";
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1360,1000"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        Map<String, Object> wanted =
                Map.of("goog:chromeOptions", Map.of("args", flags), "goog:loggingPrefs", Map.of("browser", "ALL"));
        address += "/"
                + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                        .get("sessionId")
                        .asText();
    }

    public void open(Path page) {
        post("/url", Map.of("url", page.toUri().toString()));
    }

    public JsonNode evaluate(String expression) {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    public List<String> texts(String selector) {
        return evaluate("[...document.querySelectorAll(`" + selector + "`)].map(e => e.textContent)")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    public void click(String selector) {
        post(element(selector) + "/click", Map.of());
    }

    public void type(String selector, String keys) {
        post(element(selector) + "/value", Map.of("text", keys));
    }

    /** Errors of scripts and refusals by the page's security policy, since the last call. */
    public List<String> complaints() {
        return post("/se/log", Map.of("type", "browser"))
                .valueStream()
                .map(entry -> entry.get("message").asText())
                .toList();
    }

    private String element(String selector) {
        return "/element/"
                + post("/element", Map.of("using", "css selector", "value", selector))
                        .elements()
                        .next()
                        .asText();
    }

    private JsonNode post(String path, Object body) {
        try {
            HttpResponse<String> response = http.send(
                    HttpRequest.newBuilder(URI.create(address + path))
                            .timeout(Duration.ofMinutes(2))
                            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return JSON.readTree(response.body()).get("value");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (http) {
            http.send(
                    HttpRequest.newBuilder(URI.create(address)).DELETE().build(),
                    HttpResponse.BodyHandlers.discarding());
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            driver.destroy();
        }
    }
}
