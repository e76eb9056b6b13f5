package io.github.warptally.jmh;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @Test
    void importsRunOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("jmh")
                .definedBy("io.github.warptally.jmh")
                .layer("window")
                .definedBy("io.github.warptally.window")
                .layer("nvidia")
                .definedBy("io.github.warptally.nvidia")
                .layer("base")
                .definedBy("io.github.warptally.counter", "io.github.warptally.ffi", "io.github.warptally.stats")
                .whereLayer("jmh")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("window")
                .mayOnlyAccessLayers("base")
                .whereLayer("nvidia")
                .mayOnlyAccessLayers("base")
                .whereLayer("base")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void onlyVendorPackagesAndFfiTouchNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..nvidia", "..ffi")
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
