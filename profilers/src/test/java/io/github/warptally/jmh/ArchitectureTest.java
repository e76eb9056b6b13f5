package io.github.warptally.jmh;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @ParameterizedTest
    @CsvSource({
        "window, metric",
        "nvidia, papi child metric ffi stats",
        "amd, papi metric ffi",
        "cpu, papi child metric ffi",
        "papi, child metric ffi",
        "child, metric",
        "metric, metric",
        "ffi, ffi",
        "stats, stats"
    })
    void importsRunOneWay(String name, String below) {
        String allowed = "(?:" + (name + " bindings " + below).replace(' ', '|') + ")";
        noClasses()
                .that()
                .resideInAPackage("io.github.warptally." + name)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.github\\.warptally\\.(?!" + allowed + "\\.).*")
                .check(PRODUCT);
    }

    @Test
    void onlyVendorPackagesAndFfiTouchNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..nvidia", "..amd", "..cpu", "..papi", "..ffi")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.foreign", "..bindings..")
                .check(PRODUCT);
    }

    @Test
    void onlyJmhAndWindowKnowJmh() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..jmh", "..window")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.openjdk.jmh..")
                .check(PRODUCT);
    }

    @Test
    void nothingButJmhAndItsCommonsMathIsNeededAtRunTime() {
        classes()
                .that()
                .resideInAPackage("io.github.warptally..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "io.github.warptally..",
                        "org.openjdk.jmh..",
                        "org.apache.commons.math3..",
                        "org.jspecify..",
                        "")
                .check(PRODUCT);
    }
}
