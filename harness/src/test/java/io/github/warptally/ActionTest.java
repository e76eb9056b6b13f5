package io.github.warptally;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.fixture.GitHub;
import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Runner;
import io.github.warptally.fixture.Scratch;
import io.github.warptally.machine.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the workflows of docs/pull-requests.md, and through them the actions. */
class ActionTest {
    @AutoClose
    private final GitHub github = new GitHub();

    private final Path artifacts = Scratch.folder();
    private final Path cache = Scratch.folder();
    private List<String> recipes;
    private Project project;

    @BeforeEach
    void setUp() throws IOException {
        recipes = Pattern.compile("```yaml\n(name: .*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/pull-requests.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        project = Project.create();
    }

    /** Leaves the merge checked out, as GitHub offers it. */
    private Runner pullRequest(int millis, Path uploads) throws IOException {
        project.sh("git checkout -q -b change");
        project.benchmark(millis).commit();
        github.head = project.commit();
        project.sh("git checkout -q main && git merge -q --no-ff -m merge change");
        return new Runner(github, project, uploads, cache);
    }

    private int run(Runner runner, String workflow, String token) throws IOException {
        return runner.run(workflow, "pull_request", Map.of("pull_request", github.pullRequest()), token);
    }

    @Test
    void theShortWorkflowPassesThePullRequestThatAddsTheBenchmarks() throws IOException {
        Runner runner = pullRequest(1, artifacts);
        runner.environment.put("JAVA_HOME", "/their/java");

        assertThat(run(runner, recipes.getFirst(), GitHub.TOKEN))
                .as("%s", runner.log)
                .isZero();

        assertThat(recipes.getFirst().lines()).hasSizeLessThanOrEqualTo(20);
        assertThat(runner.log)
                .containsPattern("(?s)mvn [^\n]* verify in .*mvn [^\n]* package ")
                .doesNotContain("install");
        assertThat(runner.log.substring(runner.log.indexOf(" package ")))
                .as("The project's build has the runner's Java")
                .contains("\nPATH=" + runner.environment.get("PATH") + "\n", "\nJAVA_HOME=/their/java\n");
        assertThat(github.notes.getFirst().body())
                .contains(github.head, "https://git.example/artifacts/1", "✅", "Base has no benchmarks yet");
    }

    @Test
    void aForksSlowerKernelFileFailsTheJobAndGetsItsCommentFromTheSecondWorkflow() throws IOException {
        project.benchmark(5).commit();
        github.headRepository = "guest/kernels";
        Runner first = pullRequest(100, artifacts);
        first.environment.putAll(Map.of("GITHUB_TOKEN", GitHub.TOKEN, "GH_TOKEN", GitHub.TOKEN));
        String inputs =
                """
                with:
                  options: --threshold 100%% --max-forks 3 --explain-time 0
                  jmh: Nap %s -p "name=$(touch injected) @guest"
                """.formatted(Machine.hasGpu() ? "-prof cpu-counters" : "").indent(8);

        assertThat(run(first, recipes.getFirst() + inputs, GitHub.READ_ONLY_TOKEN))
                .as("%s", first.log)
                .isEqualTo(1);

        Path artifact = artifacts.resolve("warptally-benchmarks");
        assertThat(first.summary).contains("Failed: 1 regression", "(touch injected)");
        assertThat(first.log)
                .contains("A fork's run may not comment", "::error::A benchmark regressed")
                .doesNotContain("secret-", "::warning");
        assertThat(artifact.resolve("report.html")).content().contains("cpu.page.faults");
        assertThat(artifact.resolve("junit.xml")).content().contains("<failure");
        assertThat(new Project(artifact).sh("cat forks/logs/*"))
                .contains("GITHUB_RUN_ID=42")
                .doesNotContain("secret-");
        assertThat(new Project(first.workspace).sh("git status --short && git worktree list"))
                .hasLineCount(1);
        assertThat(github.notes).isEmpty();

        var second = new Runner(github, project, artifacts, cache);
        assertThat(second.run(recipes.get(1), "workflow_run", github.workflowRun("failure"), GitHub.TOKEN))
                .as("%s", second.log)
                .isZero();

        assertThat(github.notes)
                .singleElement()
                .extracting(GitHub.Note::body)
                .asString()
                .endsWith(Files.readString(artifact.resolve("report.md")));
        assertThat(second.workspace).isEmptyDirectory();
        assertThat(second.log).as("warptally comes from the cache").doesNotContain("mvn");
    }

    @Test
    void anUndecidedPushFailsTheJobAndItsResultsAreStoredUnderItsCommit() throws IOException {
        project.benchmark(1).commit();
        String commit =
                project.file("notes", "It depends on warptally-profilers.").commit();
        var runner = new Runner(github, project, artifacts, cache);
        String inputs = """
                with:
                  options: --no-counters --max-forks 2 --threshold 100000%
                  jmh: -p name=plain,crashing
                """.indent(8);

        assertThat(runner.run(recipes.get(2) + inputs, "push", Map.of(), GitHub.TOKEN))
                .as("%s", runner.log)
                .isEqualTo(2);

        assertThat(runner.log)
                .contains("install:install-file", "::error::warptally is undecided")
                .doesNotContain("::warning", "secret-");
        assertThat(runner.summary)
                .contains("Undecided", "https://git.example/" + GitHub.REPOSITORY + "/commit/" + commit);
        assertThat(project.sh("git ls-tree -r --name-only warptally-history"))
                .contains("benchmarks/README.md", "benchmarks/index.html")
                .containsPattern("benchmarks/runs/[-\\dT]+-" + commit + "/.*\\.json");
        assertThat(github.notes).isEmpty();
    }

    @Test
    void aFailedUploadAndCommentCostNeitherTheSummaryNorTheVerdict() throws IOException {
        Runner runner = pullRequest(1, null);

        assertThat(run(runner, recipes.getFirst(), GitHub.READ_ONLY_TOKEN))
                .as("%s", runner.log)
                .isZero();

        assertThat(runner.summary).contains("Passed");
        assertThat(runner.log).contains("pull-requests: write", "::warning::");
    }

    @ParameterizedTest
    @CsvSource({
        "'fetch-depth: 2', 'fetch-depth: 1', which is shallow",
        "'credentials: false', 'credentials: true', The clone holds a token",
        "'warptally@main', 'warptally@main\n        with: {key: k, build: exit 3}', The build of head failed with status 3"
    })
    void whatPreventsAVerdictFailsTheJobAndIsInTheComment(String right, String wrong, String words) throws IOException {
        Runner runner = pullRequest(1, artifacts);

        assertThat(run(runner, recipes.getFirst().replace(right, wrong), GitHub.TOKEN))
                .as("%s", runner.log)
                .isEqualTo(2);

        assertThat(github.notes.getFirst().body()).contains("No verdict", words);
    }

    @Test
    void nothingIsBuiltWithAPrivilegedToken() throws IOException {
        Runner runner = pullRequest(1, artifacts);

        assertThat(runner.run(recipes.getFirst(), "pull_request_target", Map.of(), GitHub.TOKEN))
                .isEqualTo(2);
        assertThat(runner.log).contains("not on pull_request_target").doesNotContain("mvn");
    }
}
