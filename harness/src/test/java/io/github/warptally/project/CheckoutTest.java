package io.github.warptally.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.warptally.fixture.Project;
import io.github.warptally.fixture.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CheckoutTest {
    private static final String GIT = "git -c protocol.file.allow=always ";

    private Project project;

    @BeforeEach
    void setUp() throws IOException {
        project = Project.create();
    }

    private Builder builder() throws IOException, InterruptedException {
        return new Builder(
                Repository.around(project.folder()), new Recipe(null, "", null, null, null), Map.of(), _ -> {});
    }

    private Tree checkOut(Builder builder, String revision) throws IOException, InterruptedException {
        return builder.checkOut("base", Repository.around(project.folder()).commit("The base", revision));
    }

    /** Base has the library's first kernel, and head its second. The library has a submodule too. */
    private Project addLibrary() throws IOException {
        Project inner = Project.create().kernel(7);
        inner.commit();
        Project library = Project.create().kernel(1);
        library.sh(GIT + "submodule -q add " + inner.folder() + " inner");
        library.commit();
        project.sh(GIT + "submodule -q add --name lib " + library.folder().toUri() + " 'the library'");
        project.commit();
        library.kernel(2).commit();
        project.sh("git -C 'the library' pull -q && " + GIT + "submodule -q foreach git submodule -q update --init");
        project.commit();
        return library;
    }

    @Test
    void privateSubmodulesComeFromTheClonesOwnCopiesAtTheCommitsThatBasePins() throws Exception {
        addLibrary().sh("rm -rf .git");

        Path root;
        try (Builder builder = builder()) {
            root = checkOut(builder, "HEAD^").root();
            assertThat(root.resolve("the library/kernel.ptx")).hasContent("1");
            assertThat(root.resolve("the library/inner/kernel.ptx")).hasContent("7");
            builder.remove("base");
            assertThat(checkOut(builder, "HEAD").root().resolve("the library/kernel.ptx"))
                    .hasContent("2");
        }

        assertThat(root).doesNotExist();
        assertThat(project.folder().resolve("the library/kernel.ptx")).hasContent("2");
        assertThat(
                        project.sh(
                                "git status --short; git worktree list; git submodule -q foreach --recursive git worktree list"))
                .hasLineCount(3);
    }

    @Test
    void aCheckoutKeepsTheUnchangedFilesOfARemovedOneAndNothingThatItsBuildDid() throws Exception {
        project.file(".gitignore", "target\n")
                .file("same", "")
                .file("edited", "kept")
                .kernel(1)
                .commit();
        project.kernel(2).commit();
        Repository repository = Repository.around(project.folder());

        try (Builder builder = builder()) {
            Path first = checkOut(builder, "HEAD^").root();
            new Project(first)
                    .sh(
                            "mkdir target; touch target/old stray staged; git add staged; echo x >edited; git init -q nested");
            Object file = Files.getAttribute(first.resolve("same"), "lastModifiedTime");
            builder.remove("base");
            Tree second = builder.checkOut("other", repository.commit("The commit", "HEAD"));

            assertThat(first).doesNotExist();
            assertThat(Files.getAttribute(second.root().resolve("same"), "lastModifiedTime"))
                    .isEqualTo(file);
            assertThat(new Project(second.root()).sh("git status --short --ignored"))
                    .isEmpty();
            assertThat(second.digest(List.of()))
                    .isEqualTo(repository.workingTree().digest(List.of()));
            builder.remove("other");
        }

        assertThat(project.sh("git worktree list")).hasLineCount(1);
    }

    @Test
    void aSubmodulesCommitThatCannotBeHadIsAnErrorWithItsRemedy() throws Exception {
        Project library = addLibrary();
        Path origin = project.folder();
        project = new Project(Scratch.folder().toRealPath());
        project.sh("git clone -q " + origin + " . && " + GIT + "submodule -q update --init --depth 1");
        library.sh("rm -rf .git");

        try (Builder builder = builder()) {
            assertThatThrownBy(() -> checkOut(builder, "HEAD^"))
                    .hasMessageContainingAll("The submodule the library lacks the commit", "fetch-depth: 0");
        }
    }

    @Test
    void treesHaveTheSameDigestUntilAnyFileThatABenchmarkMightReadDiffers() throws Exception {
        addLibrary();
        project.file(".gitignore", "target\n*.so\n")
                .file("src/build/tracked.txt", "")
                .commit();
        Tree head = Repository.around(project.folder()).workingTree();
        List<Path> reports = List.of(project.folder().resolve("out"));
        String digest;
        try (Builder builder = builder()) {
            digest = checkOut(builder, "HEAD").digest(List.of());
        }

        project.file("target/stamp", "now")
                .file(".idea/workspace.xml", "")
                .file("out/report.md", "")
                .file("gate.log", "");
        assertThat(head.digest(reports)).isEqualTo(digest);

        for (String file : List.of(
                "ignored.so", "$'caf\\351 1+1%.ptx'", "'the library/inner/kernel.ptx'", "src/build/tracked.txt")) {
            project.sh("echo changed >" + file);
            String changed = head.digest(reports);
            assertThat(changed).as(file).isNotEqualTo(digest);
            digest = changed;
        }
    }
}
