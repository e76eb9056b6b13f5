package io.github.warptally;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @ParameterizedTest
    @CsvSource({
        "result, policy compare report run machine history project github cli",
        "policy, compare report run machine history project github cli",
        "compare, report run machine history project github cli",
        "report.wording, report.text report.markdown report.json report.html report.export",
        "report, run machine project github cli",
        "launch, compare run report machine history project github cli",
        "run, report machine history project github cli",
        "cause, report machine history project github cli",
        "machine, report history project github cli",
        "project, compare report run machine history github cli",
        "bisect, report run machine history github cli",
        "github, compare run machine history project cli"
    })
    void importsRunOneWay(String name, String above) {
        noClasses()
                .that()
                .resideInAPackage("io.github.warptally." + name + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of(above.split(" "))
                        .map(one -> "io.github.warptally." + one + "..")
                        .toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void onlyOnePackageReachesTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.github.warptally.github")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.net.http")
                .check(PRODUCT);
    }

    @Test
    void theHostNeedsNothingThatABenchmarkJarLacks() {
        classes()
                .that()
                .resideInAPackage("io.github.warptally.host")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.openjdk.jmh..", "org.jspecify..", "io.github.warptally.host", "")
                .check(PRODUCT);
    }
}
