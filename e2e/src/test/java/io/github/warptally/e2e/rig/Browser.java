package io.github.warptally.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Headless Chromium, driven through ChromeDriver on the loopback interface. */
public final class Browser implements AutoCloseable {
    /** With WebDriver's codes. */
    public enum Key {
        TAB("\uE004"),
        ENTER("\uE007"),
        SPACE("\uE00D"),
        HOME("\uE011"),
        LEFT("\uE012"),
        RIGHT("\uE014"),
        DOWN("\uE015");

        private final String code;

        Key(String code) {
            this.code = code;
        }
    }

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
                        .asString();
    }

    public void open(Path page) {
        post("/url", Map.of("url", page.toUri().toString()));
    }

    /** Sets the page's width in CSS pixels. A window cannot be made as narrow as a phone. */
    public void resize(int width) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Presses the keys in turn, wherever the focus is. */
    public void press(Key... keys) {
        act(Map.of(
                "type",
                "key",
                "id",
                "keyboard",
                "actions",
                Stream.of(keys)
                        .flatMap(
                                key -> Stream.of("keyDown", "keyUp").map(way -> Map.of("type", way, "value", key.code)))
                        .toList()));
    }

    /** Touches the middle of the element, and lifts the finger. */
    public void tap(String selector) {
        act(Map.of(
                "type",
                "pointer",
                "id",
                "finger",
                "parameters",
                Map.of("pointerType", "touch"),
                "actions",
                List.of(
                        Map.of("type", "pointerMove", "origin", find(selector), "x", 0, "y", 0),
                        Map.of("type", "pointerDown", "button", 0),
                        Map.of("type", "pointerUp", "button", 0))));
    }

    public void focus(String selector) {
        evaluate("document.querySelector(`" + selector + "`).focus()");
    }

    /** The text of the element that has the keyboard's focus. */
    public String focused() {
        return evaluate("document.activeElement === document.body ? '' : document.activeElement.textContent")
                .asString();
    }

    private void act(Map<String, Object> source) {
        post("/actions", Map.of("actions", List.of(source)));
    }

    private void devTools(String command, Map<String, Object> parameters) {
        post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    public JsonNode evaluate(String expression) {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
    }

    public List<String> texts(String selector) {
        return evaluate("[...document.querySelectorAll(`" + selector + "`)].map(e => e.textContent)")
                .valueStream()
                .map(JsonNode::asString)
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
                .map(entry -> entry.get("message").asString())
                .toList();
    }

    private String element(String selector) {
        return "/element/" + find(selector).iterator().next().asString();
    }

    private JsonNode find(String selector) {
        return post("/element", Map.of("using", "css selector", "value", selector));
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
