package io.github.warptally.github;

import io.github.warptally.result.InputException;
import io.github.warptally.sidefile.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** GitHub's REST API for one repository. The token goes to the server that the user named, and to no other. */
final class Api implements AutoCloseable {
    interface Pause {
        void take(Duration time, String reason) throws InterruptedException;
    }

    private record Answer(URI uri, JsonValue json, String links) {}

    private static final Pattern SERVER =
            Pattern.compile("(https://[\\w.-]+|http://(127\\.0\\.0\\.1|localhost))(:\\d{1,5})?(/[\\w./-]*)?");
    private static final Pattern NEXT = Pattern.compile("<([^<>]*)>\\s*;\\s*rel=\"next\"");
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 307, 308);
    private static final int MOST_REDIRECTS = 5;
    private static final long TIMEOUT_SECONDS = 30;

    private final URI repository;
    private final String token;
    private final RateLimit rateLimit;
    private final HttpClient client;

    Api(Map<String, String> environment, Pause pause) {
        String server = variable(environment, "GITHUB_API_URL", SERVER.pattern(), "the API's https address");
        repository = URI.create(server.replaceFirst("/+$", "") + "/repos/"
                + variable(environment, "GITHUB_REPOSITORY", "[\\w.-]+/[\\w.-]+", "OWNER/NAME") + "/");
        // The HTTP client would refuse other characters with a message that quotes the token.
        token = variable(environment, "GITHUB_TOKEN", "\\p{Graph}+", "a token that may write to pull requests");
        rateLimit = new RateLimit(pause);
        client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private static String variable(Map<String, String> environment, String name, String form, String meaning) {
        String value = environment.getOrDefault(name, "").strip();
        if (!value.matches(form)) {
            throw new InputException("Set " + name + " to " + meaning + ".");
        }
        return value;
    }

    JsonValue get(String path) throws IOException, InterruptedException {
        return send("GET", repository.resolve(path), HttpRequest.BodyPublishers.noBody()).json;
    }

    JsonValue write(String method, String path, String body) throws IOException, InterruptedException {
        String json = Json.write(Json.object("body", body));
        return send(method, repository.resolve(path), HttpRequest.BodyPublishers.ofString(json)).json;
    }

    /** Reads a list page by page, and no further than its first match. */
    Optional<JsonValue> find(String path, Predicate<JsonValue> wanted) throws IOException, InterruptedException {
        Set<URI> seen = new HashSet<>();
        for (URI uri = repository.resolve(path + "?per_page=100"); seen.add(uri); ) {
            Answer page = send("GET", uri, HttpRequest.BodyPublishers.noBody());
            Optional<JsonValue> found =
                    page.json.items().stream().filter(wanted).findFirst();
            Matcher next = NEXT.matcher(page.links);
            if (found.isPresent() || !next.find()) {
                return found;
            }
            uri = onThisServer(page.uri, next.group(1));
        }
        throw new IOException("GitHub's pages of " + path + " run in a circle.");
    }

    private Answer send(String method, URI first, HttpRequest.BodyPublisher body)
            throws IOException, InterruptedException {
        URI uri = first;
        for (int redirects = 0; ; ) {
            rateLimit.await();
            HttpResponse<byte[]> response = exchange(method, uri, body);
            int status = response.statusCode();
            JsonValue json = JsonValue.parse(response.body());
            if (rateLimit.refused(status, response.headers(), json.textAt("message"))) {
                continue;
            }
            Optional<String> location = response.headers().firstValue("location");
            if (REDIRECTS.contains(status) && location.isPresent() && redirects++ < MOST_REDIRECTS) {
                uri = onThisServer(uri, location.get());
            } else if (status / 100 == 2) {
                return new Answer(uri, json, String.join(",", response.headers().allValues("link")));
            } else {
                throw refusal(
                        status, "GitHub answered " + status + " to " + method + " " + uri.getPath() + reasons(json));
            }
        }
    }

    private HttpResponse<byte[]> exchange(String method, URI uri, HttpRequest.BodyPublisher body)
            throws Refusal, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, body)
                .header("Authorization", "Bearer " + token)
                .header("Accept", "application/vnd.github+json")
                .header("Content-Type", "application/json")
                .header("X-GitHub-Api-Version", "2022-11-28")
                .header("User-Agent", "warptally")
                .build();
        try {
            // A request's own timeout ends with the headers.
            return client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .get();
        } catch (ExecutionException e) {
            throw refusal(Refusal.NO_ANSWER, "GitHub did not answer at " + uri.getAuthority() + ": " + e.getCause());
        }
    }

    private URI onThisServer(URI from, String reference) throws IOException {
        URI uri;
        try {
            uri = from.resolve(reference);
        } catch (IllegalArgumentException e) {
            throw new IOException("GitHub pointed to something that is not an address.", e);
        }
        if (!repository.getScheme().equalsIgnoreCase(uri.getScheme())
                || !repository.getRawAuthority().equalsIgnoreCase(uri.getRawAuthority())) {
            throw new IOException("GitHub pointed to another server, " + uri.getScheme() + "://" + uri.getHost()
                    + ". The token goes only to GITHUB_API_URL.");
        }
        return uri;
    }

    private static String reasons(JsonValue json) {
        return Stream.concat(Stream.of(json), json.at("errors").items().stream())
                .map(error -> error.textAt("message"))
                .filter(message -> !message.isEmpty())
                .map(message -> ": " + message)
                .collect(Collectors.joining());
    }

    private Refusal refusal(int status, String message) {
        return new Refusal(status, message.replace(token, "***"));
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
