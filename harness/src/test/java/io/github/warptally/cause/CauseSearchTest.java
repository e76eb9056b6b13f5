package io.github.warptally.cause;

import static io.github.warptally.fixture.Bench.around;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Comparison;
import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.result.Key;
import io.github.warptally.result.Run;
import io.github.warptally.run.UntimedForks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CauseSearchTest {
    private interface Outcome {
        Optional<UntimedForks.Fork> get() throws InterruptedException;
    }

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Report report = Comparison.of(run(100, 100), run(50, 150), Rules.of(Map.of("threshold", "0.03")));

    private static Run run(double faster, double slower) {
        return Run.read(List.of(Form.JSON.file(
                new Bench("same", around(100, 5)),
                new Bench("faster", around(faster, 5)),
                new Bench("slower", around(slower, 5)))));
    }

    private List<String> notesOfSearch(Duration limit, Outcome outcome) throws InterruptedException {
        var forks = new UntimedForks() {
            @Override
            public Optional<Fork> run(String side, Key key, List<String> jvmOptions, List<String> profilers)
                    throws InterruptedException {
                asked.add(key.method());
                return outcome.get();
            }

            @Override
            public Optional<Fork> runShots(String side, Key key, List<String> jvmOptions, int shots)
                    throws InterruptedException {
                return run(side, key, jvmOptions, List.of());
            }

            @Override
            public Duration warmUp(Key key) {
                return Duration.ZERO;
            }

            @Override
            public List<String> profilers() {
                return List.of();
            }

            @Override
            public Path folder() {
                return Path.of("target");
            }

            @Override
            public int javaFeature() {
                return 25;
            }
        };
        Report after = CauseSearch.explain(report, forks, limit, _ -> {});
        assertThat(after.rows()).isEqualTo(report.rows());
        assertThat(after.outcome()).isEqualTo(Report.Outcome.FAILED);
        return after.notes();
    }

    @Test
    void onlyChangedRowsAreRunAgainTheFailingOnesFirst() throws InterruptedException {
        assertThat(notesOfSearch(Duration.ofMinutes(5), Optional::empty))
                .singleElement()
                .asString()
                .contains("No cause was found for Bench.slower: base's fork", "1 more");
        assertThat(asked).containsExactly("slower", "faster");
    }

    @Test
    void theVerdictStandsWithoutARecordingAndAfterAnyError() throws InterruptedException {
        var unrecorded = new UntimedForks.Fork(report.rows().getFirst().latest(), Path.of("log"));
        assertThat(notesOfSearch(Duration.ofMinutes(5), () -> Optional.of(unrecorded))
                        .getFirst())
                .contains("wrote no recording");
        assertThat(notesOfSearch(Duration.ofMinutes(5), () -> {
                            throw new NoClassDefFoundError("jdk/jfr");
                        })
                        .getFirst())
                .contains("jdk/jfr");
    }

    @Test
    void aForkThatHangsIsEndedWithTheTime() throws InterruptedException {
        Outcome hangs = () -> {
            new CountDownLatch(1).await();
            return Optional.empty();
        };
        assertThat(notesOfSearch(Duration.ZERO, hangs)).isEmpty();
        assertThat(asked).isEmpty();
        assertThat(notesOfSearch(Duration.ofMillis(20), hangs).getFirst()).contains("2 of the changed benchmarks left");
    }
}
