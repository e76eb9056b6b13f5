package io.github.warptally.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.compare.Report;
import io.github.warptally.compare.Rules;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.report.Format;
import io.github.warptally.run.Rehearsal;
import io.github.warptally.run.Shard;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    private static final List<String> METHODS = List.of("a", "b", "slow");
    private static final Shard WHOLE = new Shard(1, 1);
    private static final String LEDGER = "experiment.properties";

    private final Path out = Scratch.folder();

    /** The same fork whichever shard asks for it. Head's "slow" takes a fifth longer. */
    private static Bench fork(String side, String method, int fork, double spread) {
        var random = new Random(new Random(Objects.hash(side, method, fork)).nextLong());
        double nanos = side.equals("head") && method.equals("slow") ? 120 : 100;
        return new Bench(method, Bench.noisy(random, nanos, 1, spread))
                .counter("gpu.warps", "#/op", Bench.exactly(side.equals("head") && method.equals("b") ? 9 : 8, 1));
    }

    private static String steady(String side, String method, int fork) {
        return Form.JSON.text(fork(side, method, fork, 0.002));
    }

    private static Rehearsal usual() {
        return new Rehearsal(METHODS, METHODS, ShardsTest::steady);
    }

    private static String json(Report report) throws IOException {
        var text = new StringWriter();
        Format.JSON.write(report, text, false);
        return text.toString();
    }

    private void edit(String folder, UnaryOperator<String> change) throws IOException {
        Path file = out.resolve(folder).resolve(LEDGER);
        Files.writeString(file, change.apply(Files.readString(file)));
    }

    @Property(tries = 8, seed = "1")
    void mergedShardsSayExactlyWhatOneAbSays(
            @ForAll @IntRange(min = 1, max = 9) int count, @ForAll @IntRange(max = 1000) int seed) throws Exception {
        var rehearsal = new Rehearsal(
                List.of("a", "gone", "b", "c", "slow"),
                List.of("a", "b", "fresh", "c", "slow"),
                (side, method, fork) -> Form.JSON.text(fork(side, method, 100 * seed + fork, 0.04)));

        Call merged = Call.of("compare", rehearsal.shards(Scratch.folder(), count), "--format", "json");

        assertThat(merged.out()).isEqualTo(json(rehearsal.run(Scratch.folder(), WHOLE)));
        assertThat(merged.each("verdict")).hasSize(6).contains("added", "removed");
    }

    @Property(tries = 8, seed = "1")
    void everyBenchmarkRunsInOneShardAndThePairsAreDealtEvenly(
            @ForAll @IntRange(min = 1, max = 7) int pairs, @ForAll @IntRange(min = 2, max = 5) int count)
            throws Exception {
        List<String> head = IntStream.range(0, pairs).mapToObj(i -> "m" + i).toList();
        List<String> base = head.stream()
                .flatMap(name -> List.of(name, name + "gone").stream())
                .toList();
        List<String> seen = new ArrayList<>();
        for (int index = 1; index <= count; index++) {
            Report shard = new Rehearsal(base, head, ShardsTest::steady).run(Scratch.folder(), new Shard(index, count));

            shard.rows().forEach(row -> seen.add(row.key().method()));
            assertThat(shard.rows().stream().filter(row -> row.change() != null))
                    .hasSizeBetween(pairs / count, Math.ceilDiv(pairs, count));
        }
        assertThat(seen).containsExactlyInAnyOrderElementsOf(base);
    }

    @Test
    void theSidesOfOneAbGetItsOwnIntervals() throws Exception {
        String own = json(usual().run(out, WHOLE));

        assertThat(Call.of("compare", out.resolve("base"), out.resolve("head"), "--format", "json")
                        .out())
                .isEqualTo(own);
        Call swapped = Call.of("compare", out.resolve("head"), out.resolve("base"));
        assertThat(swapped.out()).contains("1 improvement", "these intervals do not allow for");
    }

    @Test
    void aFolderWithoutALedgerStillOpens() throws Exception {
        usual().run(out, WHOLE);
        Files.delete(out.resolve(LEDGER));

        Call sides = Call.of("compare", out.resolve("base"), out.resolve("head"));

        assertThat(sides.out()).contains("Failed: 1 regression in 3", "Repeat the ab command");
        assertThat(Call.of("compare", out)).isEqualTo(sides);
    }

    @Test
    void aShardWithoutItsLedgerIsNotTakenForAWholeSuite() throws Exception {
        Path shard = out.resolve("shard-2-of-2");
        usual().run(shard, new Shard(2, 2));
        Files.delete(shard.resolve(LEDGER));

        Call.of("compare", out).assertNoVerdict("has no " + LEDGER);
    }

    @Test
    void shardsAreFoundHoweverTheyWereDownloaded() throws Exception {
        Path one = out.resolve("artifact 1");
        Path two = out.resolve("artifact 2");
        usual().run(one.resolve("home/runner/shards/x"), new Shard(1, 2));
        usual().run(two, new Shard(2, 2));
        Files.writeString(one.resolve("slurm-1.out"), "");
        Files.writeString(two.resolve("report.json"), "");
        edit("artifact 2", text -> "\uFEFF" + text.replace("\n", " \r\n"));

        Call nested = Call.of("compare", out);

        assertThat(nested.out()).startsWith("Failed: 1 regression in 3 benchmarks");
        assertThat(nested.status()).isEqualTo(1);
        assertThat(Call.of("compare", two, one)).isEqualTo(nested);
        assertThat(Call.of("compare", one, two, out)).isEqualTo(nested);
    }

    @Test
    void abRulesHoldUnlessOthersAreGiven() throws Exception {
        Rehearsal rehearsal = usual();
        rehearsal.rules = new Rules(0.5, Map.of("gpu.warps", 0.2));
        rehearsal.shards(out, 2);

        assertThat(Call.of("compare", out).out()).contains("Passed", "--threshold 50% --gate gpu.warps=20%");
        assertThat(Call.of("compare", out, "--threshold", "1%").out()).contains("regression  Bench.slow");
        assertThat(Call.of("compare", out, "--gate", "gpu.warps=0%").out()).contains("1 regression", "over its gate");
    }

    @Test
    void aMissingShardIsRefusedEvenIfItHadNoBenchmark() throws Exception {
        usual().shards(out, 5);
        PathUtils.deleteDirectory(out.resolve("shard-5-of-5"));

        Call.of("compare", out).assertNoVerdict("A shard is missing: 5/5.");
        Call.of("compare", out.resolve("shard-2-of-5/base"), out.resolve("shard-2-of-5/head"))
                .assertNoVerdict("4 shards are missing: 1/5, 3/5, 4/5, 5/5.");
    }

    @Test
    void aShardThatIsThereTwiceIsRefused() throws Exception {
        usual().shards(out, 2);
        usual().run(out.resolve("retry"), new Shard(2, 2));

        Call.of("compare", out).assertNoVerdict("Shard 2/2 is there twice", "retry");
    }

    @Test
    void aShardOfAnotherExperimentIsRefusedWithWhatDiffers() throws Exception {
        usual().run(out.resolve("1"), new Shard(1, 2));
        Map<String, Consumer<Rehearsal>> changes = Map.of(
                "the content of the head jar", other -> other.headJar = "newer",
                "JMH's options", other -> other.jmhOptions = "more",
                "--threshold or --gate", other -> other.rules = new Rules(0.05, Map.of()),
                "--max-forks", other -> other.mostForks = 5);
        for (var change : changes.entrySet()) {
            Rehearsal other = usual();
            change.getValue().accept(other);
            other.run(out.resolve("2"), new Shard(2, 2));
            Call.of("compare", out).assertNoVerdict("different experiments", change.getKey());
        }
        new Rehearsal(METHODS, List.of("a", "b"), ShardsTest::steady).run(out.resolve("2"), new Shard(2, 2));
        Call.of("compare", out).assertNoVerdict("their list of benchmarks");
        usual().run(out.resolve("2"), new Shard(2, 3));
        Call.of("compare", out).assertNoVerdict("the number of shards");
    }

    @Test
    void aShardThatWasKilledIsRefusedButAWholeRunIsJudgedAsFarAsItCame() {
        var killed = new Rehearsal(METHODS, METHODS, (side, method, fork) -> {
            if (fork == 3 && method.equals("b")) {
                throw new IllegalStateException("killed");
            }
            return steady(side, method, fork);
        });
        Path whole = Scratch.folder();
        assertThatThrownBy(() -> killed.shards(out, 2)).hasMessage("killed");
        assertThatThrownBy(() -> killed.run(whole, WHOLE)).hasMessage("killed");

        Call.of("compare", out).assertNoVerdict("Shard 2/2 did not finish");
        assertThat(Call.of("compare", whole).out()).contains("1 regression, 1 undecided, 1 same", "ab stopped.");
    }

    @Test
    void aCrashOrTooLittleTimeInOneShardIsNamedAndHidesNoRegression() throws Exception {
        Map<String, String> endings = Map.of(
                Rehearsal.CRASH, "Bench.b crashed in fork 2 of head: It threw.",
                Rehearsal.OUT_OF_TIME, "the time ran out before the first test");
        for (var ending : endings.entrySet()) {
            var rehearsal = new Rehearsal(
                    METHODS,
                    METHODS,
                    (side, method, fork) -> side.equals("head") && method.equals("b") && fork == 2
                            ? ending.getKey()
                            : steady(side, method, fork));

            Call merged = Call.of("compare", rehearsal.shards(Scratch.folder(), 2));

            assertThat(merged.err()).contains(ending.getValue());
            assertThat(merged.status()).isEqualTo(1);
            assertThat(merged.out()).contains("regression", "Bench.slow");
        }
    }

    @Test
    void aForkThatWasLostOnTheWayIsRefused() throws Exception {
        usual().shards(out, 2);
        Files.delete(out.resolve("shard-1-of-2/head/0003-Bench.slow-03.json"));

        Call.of("compare", out).assertNoVerdict("0003-Bench.slow-03.json is missing");
    }

    @Property(tries = 15, seed = "1")
    void aLedgerThatIsCutShortIsRefused(@ForAll @IntRange(max = 99) int percent) throws Exception {
        Path folder = Scratch.folder();
        new Rehearsal(List.of("a"), List.of("a"), ShardsTest::steady).run(folder, WHOLE);
        String text = Files.readString(folder.resolve(LEDGER));
        Files.writeString(folder.resolve(LEDGER), text.substring(0, text.length() * percent / 100));

        Call.of("compare", folder).assertNoVerdict(LEDGER + " is damaged");
    }

    @Test
    void aLedgerOfALaterVersionIsRefused() throws Exception {
        usual().shards(out, 2);
        edit("shard-2-of-2", text -> text.replace("version=2", "version=3"));

        Call.of("compare", out).assertNoVerdict("A newer warptally wrote it");
    }

    @Test
    void aShardDoesNotResumeOnAnotherMachine() throws Exception {
        usual().shards(out, 2);
        edit("shard-1-of-2", text -> text.replaceFirst("host=.*", "host=elsewhere"));

        assertThatThrownBy(() -> usual().shards(out, 2)).hasMessageContaining("was begun on elsewhere");
        assertThat(Call.of("compare", out).status()).isEqualTo(1);
    }

    @Test
    void unlikeMachinesAreNamed() throws Exception {
        new Rehearsal(
                        METHODS,
                        METHODS,
                        (side, method, fork) ->
                                Form.JSON.text(fork(side, method, fork, 0.002).jvm(method.equals("b") ? "26" : "25")))
                .shards(out, 2);

        assertThat(Call.of("compare", out).out()).contains("The shards differ in their JVM: JDK 25", "; JDK 26");
        assertThat(Call.of("compare", usual().shards(Scratch.folder(), 2)).out())
                .doesNotContain("differ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/4", "5/4", "2", "1/0", "a/b", "/4", "1/99999999999"})
    void aShardIsOneOfSoMany(String text) {
        assertThatThrownBy(() -> Shard.parse(text)).hasMessageContaining("from 1 to N");
    }
}
