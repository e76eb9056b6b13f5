package io.github.warptally.cli;

import static io.github.warptally.fixture.Bench.around;
import static io.github.warptally.fixture.Bench.exactly;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.compare.Rules;
import io.github.warptally.fixture.Bench;
import io.github.warptally.fixture.Form;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.policy.Policy;
import io.github.warptally.policy.PolicyFile;
import io.github.warptally.run.Rehearsal;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final String ALLOCATION = "gc.alloc.rate.norm";

    private static Bench bench(String name, double nanos, double bytes) {
        return new Bench(name, around(nanos, 5)).counter(ALLOCATION, "B/op", exactly(bytes, 5));
    }

    private static final Path BASE = Form.JSON.file(bench("parse", 100, 16), bench("print", 200, 16));
    /** Its parse is 10 % slower. */
    private static final Path SLOWER = Form.JSON.file(bench("parse", 110, 16), bench("print", 200, 16));
    /** Its print allocates more. */
    private static final Path GREEDIER = Form.JSON.file(bench("parse", 100, 16.0001), bench("print", 200, 24));

    private static final String ACCEPTANCE = """
            [[accept]]
            match = 'parse$'
            reason = "It checks UTF-8 now"
            """;

    private static Call under(String policy, Path head, Object... options) {
        return Call.compare(
                BASE,
                head,
                Stream.concat(Stream.of("--policy", Scratch.file(policy)), Stream.of(options))
                        .toArray());
    }

    private static Call between(String basePolicy, String headPolicy, Path head) {
        return under(headPolicy, head, "--base-policy", Scratch.file(basePolicy));
    }

    @Test
    void aPatternGivesItsBenchmarksTheirOwnThresholdAndTheLastOneWins() {
        String lenient = "[[benchmark]]\nmatch = 'parse'\nthreshold = '15%'\n";

        assertThat(under("threshold = '15%'", SLOWER).status()).isZero();
        assertThat(under("threshold = '15%'", SLOWER, "--threshold=2%").status())
                .isEqualTo(1);
        assertThat(under(lenient, SLOWER, "--threshold=2%").status()).isZero();
        assertThat(under(lenient.replace("parse", "print"), SLOWER).status()).isEqualTo(1);
        assertThat(under(lenient + "[[benchmark]]\nmatch = 'Bench'\nthreshold = 5", SLOWER)
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aPatternCanAskForParameters() {
        Function<Double, Path> file = nanos -> Form.JSON.file(
                new Bench("a", around(nanos, 5)).param("size", "8"), new Bench("a", around(50, 5)).param("size", "9"));
        Function<Integer, Call> sparing = size -> Call.compare(
                file.apply(100.0),
                file.apply(120.0),
                "--policy",
                Scratch.file("[[benchmark]]\nmatch = 'a'\nfail-on = 'nothing'\nparams.size = " + size));

        assertThat(sparing.apply(8).status()).isZero();
        assertThat(sparing.apply(9).status()).isEqualTo(1);
        sparing.apply(7).assertNoVerdict("line 2: 'a' with {size=7} matches no benchmark");
    }

    @Test
    void aCounterIsGatedByPatternWithOrWithoutQuotesAndCanBeLifted() {
        String gated = "[gates]\n" + ALLOCATION + " = '0%'\n";

        assertThat(under(gated, GREEDIER).out()).contains("Failed: 1 regression", "+50 % (over its gate)");
        assertThat(under(gated + "[[benchmark]]\nmatch = 'print'\ngates = { '" + ALLOCATION + "' = 'off' }", GREEDIER)
                        .status())
                .isZero();
        under("gates.absent = '1%'", BASE).assertNoVerdict("The gated counter absent is missing");
    }

    @Test
    void aBenchmarkThatIsOnlyReportedNeitherFailsNorIsUndecided() throws IOException {
        String policy = "[[benchmark]]\nmatch = 'parse'\nfail-on = 'nothing'";

        Call call = under(policy, SLOWER);

        assertThat(call.out())
                .startsWith("Passed: no gated regression in 2 benchmarks; 1 regression only reported\n")
                .containsPattern("\nreported +Bench.parse");
        assertThat(call.status()).isZero();
        assertThat(under(policy, SLOWER, "--format=junit").out()).contains("failures=\"0\"");
        assertThat(under(policy, SLOWER, "--format=json").each("status")).containsExactly("reported", "passes");
        assertThat(under(policy, Form.JSON.file(bench("print", 200, 16))).status())
                .isZero();
    }

    @Test
    void aGateOnCountersAloneIgnoresTheTimeAndNeedsOneForkOfAnExactCount() {
        String policy = "fail-on = 'counters'\ngates = { '" + ALLOCATION + "' = '0%' }";
        Function<Double, Bench> kernel =
                warps -> new Bench("a", around(warps, 1)).counter("gpu.warps", "#/op", exactly(warps, 1));
        Path exact = Scratch.file("fail-on = 'counters'\ngates.gpu.warps = '0%'");

        assertThat(under(policy, SLOWER).status()).isZero();
        assertThat(under(policy, GREEDIER).status()).isEqualTo(1);
        assertThat(Call.compare(kernel.apply(64.0), kernel.apply(64.0), "--policy", exact)
                        .status())
                .isZero();
        assertThat(Call.compare(kernel.apply(64.0), kernel.apply(65.0), "--policy", exact)
                        .status())
                .isEqualTo(1);
        under("fail-on = 'counters'", SLOWER).assertNoVerdict("no gate and no budget");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gc.alloc.rate.norm = "24 B"      | 0
            gc.alloc.rate.norm = "0.1 kB/op" | 0
            gc.alloc.rate.norm = 23          | 1
            score = "0.25 us/op"             | 0
            score = "150 ns"                 | 1
            score = "4e6 ops/s"              | 0
            score = "6 ops/us"               | 1
            gc.alloc.rate.norm = "16 ms"     | 2
            absent = 1                       | 2
            """)
    void aBudgetHoldsWhateverBaseHad(String budget, int status) {
        assertThat(Call.compare(GREEDIER, GREEDIER, "--policy", Scratch.file("[budgets]\n" + budget))
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aBudgetAlsoHoldsForANewBenchmarkAndIsUndecidedWhereTheForksStraddleIt() {
        String policy = "budgets.'" + ALLOCATION + "' = '16 B/op'";
        Function<Bench, Call> adding =
                fresh -> under(policy, Form.JSON.file(bench("parse", 100, 16.0001), bench("print", 200, 16), fresh));
        double[][] straddling = {exactly(16, 1)[0], exactly(40, 1)[0]};

        assertThat(adding.apply(bench("fresh", 1, 32)).out())
                .startsWith("Failed: 1 regression in 3")
                .contains("is 32.00 B/op, against a budget of 16 B/op");
        adding.apply(new Bench("fresh", around(1, 2)).counter(ALLOCATION, "B/op", straddling))
                .assertUndecided("not in every fork");
    }

    @Test
    void anAcceptancePassesOneRegressionWithItsReasonAndLapsesOnceBaseHasIt() {
        Call accepted = between("", ACCEPTANCE, SLOWER);

        assertThat(accepted.status()).isZero();
        assertThat(accepted.out())
                .contains("; 1 regression accepted\n", "Head accepts a regression of 'parse$': It checks UTF-8 now");
        assertThat(between(ACCEPTANCE, "# Moved down\n" + ACCEPTANCE, SLOWER).status())
                .isEqualTo(1);
        assertThat(between(ACCEPTANCE, ACCEPTANCE + ACCEPTANCE.replace("UTF-8", "bounds"), SLOWER)
                        .status())
                .isZero();
        assertThat(between("", ACCEPTANCE.replace("parse", "print"), SLOWER).status())
                .isEqualTo(1);
        assertThat(between("", ACCEPTANCE + "up-to = '15%'", SLOWER).status()).isZero();
        assertThat(between("", ACCEPTANCE + "up-to = '5%'", SLOWER).out()).contains("Failed", "accepted only up to 5%");
    }

    @Test
    void baseHasTheSayAndWhatHeadLoosensIsNamed() {
        String base = "[gates]\n" + ALLOCATION + " = '1%'\n[budgets]\nscore = '1 us'";
        String head =
                "allow-undecided = true\nbudgets.score = '2 us'\n[[benchmark]]\nmatch = 'parse'\nthreshold = '50%'\nfail-on = 'nothing'";

        Call call = between(base, head, SLOWER);

        assertThat(call.status()).isEqualTo(1);
        assertThat(call.out())
                .contains(
                        "head's policy drops the gate on gc.alloc.rate.norm.",
                        "changes the budget of score from 1 us to 2 us.",
                        "lets undecided benchmarks pass.",
                        "raises the threshold from 1% to 50% for org.example.Bench.parse.",
                        "changes fail-on from anything to nothing for");
        assertThat(between(head, base, SLOWER).out()).startsWith("Passed").doesNotContain("Once it is merged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            \\ntreshold = '5%'                          | line 2: The key 'treshold' is unknown. Did you mean threshold?
            [[benchmark]]\\nmatch = 'parse'\\nreason = 1 | line 3: The key 'reason' is unknown.
            [[benchmark]]\\n\\nmatch = 'prase'           | line 3: 'prase' matches no benchmark.
            \\n[[benchmark]]\\nthreshold = 5             | line 2: This table needs match
            [[benchmark]]\\nmatch = '*parse'            | line 2: match takes a regular expression
            [benchmark]\\nmatch = 'parse'               | line 1: Start each such table with [[benchmark]]
            [[accept]]\\nmatch = 'print'\\nreason = ' '  | line 3: This table needs reason
            threshold = 0.05                           | line 1: threshold: '0.05' may be a share or a percentage
            threshold = 5%                             | line 1: This is not valid TOML.
            fail-on = 'never'                          | line 1: fail-on takes anything or counters or nothing
            gates = '5%'                               | line 1: gates takes a table
            [budgets]\\nscore = 5                       | line 2: The budget of the score needs a unit
            [budgets]\\nmisses = '1,5'                  | line 2: The budget of misses takes an amount
            """)
    void aFaultIsAnErrorWithItsLineInHeadsFileAndANoteInBases(String text, String message) {
        String policy = text.replace("\\n", "\n");

        under(policy, BASE).assertNoVerdict(message);
        Call repaired = between(policy, "", BASE);
        assertThat(repaired.out()).startsWith("Passed").contains(message);
    }

    @Test
    void aPartOfTheSuiteNeedNotMatchEveryPattern() {
        assertThat(under("[[benchmark]]\nmatch = 'Elsewhere'", BASE, "--partial-suite")
                        .out())
                .startsWith("Passed")
                .contains("matches no benchmark");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileThatWindowsSavedIsTheSame(String charset) throws IOException {
        Path file = Scratch.file(("\ufeff" + ACCEPTANCE.replace("\n", "\r\n").replace("now", "für alle"))
                .getBytes(Charset.forName(charset)));

        assertThat(Call.compare(BASE, SLOWER, "--policy", file).out()).contains("accepted: It checks UTF-8 für alle\n");
    }

    @Test
    void theFileIsFoundUpToTheRepositorysRootInEachSidesOwnTree() throws IOException {
        Path base = Files.createDirectories(Scratch.folder().resolve("repository/module"));
        Path head = Files.createDirectories(Scratch.folder().resolve("repository/module"));
        Files.createFile(base.resolve("../.git"));
        Files.createDirectory(head.resolve("../.git"));
        Files.writeString(base.resolve("../warptally.toml"), "threshold = '7%'");
        Files.writeString(head.resolve("../../warptally.toml"), "outside = 'the repository'");
        var gates = new Gates();

        gates.readPolicies(base, head);

        assertThat(gates.rules().margin()).isEqualTo(0.07);
        assertThat(Rules.of(gates.rules().entries())).isEqualTo(gates.rules());
    }

    @Test
    void abFolderIsJudgedByAbsPolicyAndAbIsNotCreditedWithANewThreshold() throws Exception {
        var rehearsal = new Rehearsal(
                List.of("parse"),
                List.of("parse"),
                (side, method, fork) ->
                        Form.JSON.text(new Bench(method, around((side.equals("head") ? 150 : 100) + fork / 10.0, 1))));
        rehearsal.rules = new Rules(
                0.07, Map.of(), null, Set.of(), new Policy(PolicyFile.NONE, PolicyFile.parse("head", ACCEPTANCE)));
        Path folder = rehearsal.shards(Scratch.folder(), 1);

        assertThat(Call.of("compare", folder).out()).contains("1 regression accepted", "ab's options: --threshold 7%");
        assertThat(Call.of("compare", folder, "--threshold=2%").out())
                .contains("1 regression accepted")
                .doesNotContain("ab's options");
        assertThat(Call.of("compare", folder, "--no-policy").out()).startsWith("Failed");
    }

    @Test
    void whatCannotBeAPolicyIsRefused() {
        Call.compare(BASE, BASE, "--policy=absent.toml").assertNoVerdict("absent.toml", "no such file");
        Call.compare(BASE, BASE, "--policy", Scratch.folder()).assertNoVerdict("is a folder");
        under("#".repeat(1 << 21), BASE).assertNoVerdict("1 MiB");
        under("a = " + "[".repeat(100_000), BASE).assertNoVerdict("line 1");
        under("", BASE, "--no-policy").assertNoVerdict("does not go with");
    }

    @Property(tries = 100, seed = "1")
    void aDamagedFileGivesAMessageOrAVerdictAndNeverATrace(@ForAll long seed) {
        var random = new Random(seed);
        var text = new StringBuilder(
                "threshold = '2%'\n[[benchmark]]\nmatch = 'p'\nparams = { }\ngates = { gc.alloc.rate.norm = '1%' }\nbudgets.score = '1 ms'\n"
                        + ACCEPTANCE + "up-to = '20%'");
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), String.valueOf("[]{}'\"=.,\n#1 ".charAt(random.nextInt(13))));
        }

        assertThat(between(text.toString(), "", SLOWER).err()
                        + under(text.toString(), SLOWER).err())
                .doesNotContain("\tat ", "fault in warptally");
    }
}
