package io.github.warptally.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.warptally.e2e.rig.Needs;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the commands of the README and the docs as they are written, in order and each once, with a folder for each page. */
class ManualIT {
    @TestFactory
    List<DynamicTest> everyCommandWorksOrIsExempt() throws IOException {
        return commands(false);
    }

    /** Apart from the others, so that they can be run alone once there is a PAPI. */
    @TestFactory
    List<DynamicTest> theCommandsThatNeedPapiWork() throws IOException {
        return commands(true);
    }

    private static List<DynamicTest> commands(boolean needingPapi) throws IOException {
        Outcome measured = Desk.measure();
        Set<String> seen = new HashSet<>();
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            List<String> commands = Page.commands(Files.readString(page)).stream()
                    .filter(seen::add)
                    .filter(command -> Rules.needsPapi(command) == needingPapi)
                    .toList();
            if (!commands.isEmpty()) {
                var session = new Session(
                        Desk.with(measured),
                        commands.stream()
                                .filter(command -> Rules.whyNotRun(command).isEmpty())
                                .toList());
                for (String command : commands) {
                    String name = page.getFileName() + ": " + command;
                    tests.add(dynamicTest(name, () -> check(name, command, session)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Desk.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(Desk.ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static void check(String name, String command, Session session) {
        Rules.whyNotRun(command).ifPresent(reason -> Assumptions.abort(name + "\n" + reason));

        Outcome run = session.outcomeOf(command);

        if (Rules.needsPapi(command)) {
            Needs.that(
                    "papi",
                    run.console().contains("# CPU counters: PAPI"),
                    name + "\nThere is no PAPI that knows this processor.");
        }
        String description = name + "\n" + run.console();
        // JMH exits with 0 after a benchmark has failed.
        assertThat(run.console()).as(description).doesNotContain("<failure>", "<forked VM failed", "\tat ");
        assertThat(run.status()).as(description).isZero();
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : Page.links(Files.readString(page))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2
                                && !Page.anchors(Files.readString(target)).contains(parts[1]))) {
                    broken.add(page.getFileName() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void findsEachCommandOfEachShellBlock() {
        assertThat(Page.commands("""
                        ```sh
                        # A remark
                        one --a \\
                          --b    # another
                        two
                        ```
                        ```xml
                        <none/>
                        ```
                        1. In a list:
                           ```bash
                           # Needs a cluster.
                           three
                           ```
                        """)).containsExactly("one --a --b", "two", "# Needs a cluster.\n   three");
    }

    @Test
    void anUnknownCommandFails() {
        assertThatThrownBy(() -> Rules.whyNotRun("make install")).hasMessageContaining("make install");
        assertThatThrownBy(() -> Rules.whyNotRun("#!/bin/sh\nwarptally doctor")).hasMessageContaining("No rule");
        assertThat(Rules.whyNotRun("./warptally report result.json")).isEmpty();
    }
}
