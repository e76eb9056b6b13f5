package io.github.warptally.github;

import java.io.IOException;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Holds requests back for as long as GitHub asks, up to a total. */
final class RateLimit {
    /** The primary limit can take an hour to reset, for which no runner should idle. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final Duration LEAST = Duration.ofSeconds(1);

    private final Api.Pause pause;
    private Duration owed = Duration.ZERO;
    private Duration waited = Duration.ZERO;
    private int refusals;

    RateLimit(Api.Pause pause) {
        this.pause = pause;
    }

    void await() throws IOException, InterruptedException {
        if (owed.isZero()) {
            return;
        }
        waited = waited.plus(owed);
        if (waited.compareTo(PATIENCE) > 0) {
            throw new IOException("GitHub's rate limit asks for another " + owed.toSeconds()
                    + " s, and warptally waits " + PATIENCE.toSeconds() + " s in all.");
        }
        pause.take(owed, "GitHub's rate limit is reached.");
        owed = Duration.ZERO;
    }

    /** Takes note of an answer. True if the request was refused for the rate's sake, and so may be repeated. */
    boolean refused(int status, HttpHeaders headers, String message) {
        Optional<Duration> asked = seconds(headers, "retry-after")
                .or(() -> seconds(headers, "x-ratelimit-remaining")
                        .filter(Duration::isZero)
                        .flatMap(_ -> seconds(headers, "x-ratelimit-reset"))
                        .map(reset -> reset.minusSeconds(Instant.now().getEpochSecond())));
        boolean refused = status == 429 || (status == 403 && (asked.isPresent() || message.contains("rate limit")));
        if (refused) {
            // The floor doubles, so that the requests are few even where the clocks disagree.
            Duration floor = (asked.isPresent() ? LEAST : Duration.ofMinutes(1)).multipliedBy(1L << refusals++);
            owed = asked.filter(time -> time.compareTo(floor) > 0).orElse(floor);
        } else {
            owed = asked.filter(Duration::isPositive).orElse(Duration.ZERO);
        }
        return refused;
    }

    private static Optional<Duration> seconds(HttpHeaders headers, String name) {
        return headers.firstValue(name)
                .filter(value -> value.matches("\\d{1,12}"))
                .map(value -> Duration.ofSeconds(Long.parseLong(value)));
    }
}
