package io.github.warptally;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.warptally.ffi.ToolkitSearch;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @ParameterizedTest
    @CsvSource({
        "jmh, relay",
        "relay, relay",
        "recorder, relay untimed selfcheck counting nvidia amd cpu papi child diagnosis sidefile metric ffi stats",
        "untimed, relay counting cpu child metric",
        "nvidia, selfcheck counting papi child diagnosis sidefile metric ffi stats",
        "amd, selfcheck papi counting child metric ffi",
        "selfcheck, counting child metric ffi stats",
        "cpu, relay.protocol counting papi child metric ffi",
        "papi, counting child metric ffi",
        "counting, sidefile metric",
        "child, relay metric",
        "diagnosis, metric",
        "sidefile, diagnosis metric",
        "metric, relay.protocol",
        "ffi, ffi",
        "stats, stats"
    })
    void importsRunOneWay(String name, String below) {
        String allowed = "(?:" + (name + " bindings " + below).replace(' ', '|') + ")";
        noClasses()
                .that()
                .resideInAPackage("io.github.warptally." + name + "..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("io\\.github\\.warptally\\.(?!" + allowed + "\\.).*")
                .check(PRODUCT);
    }

    @Test
    void onlyVendorPackagesAndFfiTouchNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..nvidia..", "..amd", "..cpu", "..papi", "..ffi")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.foreign", "..bindings..")
                .check(PRODUCT);
    }

    @Test
    void onlyWhatRunsInJmhsJvmsKnowsJmh() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..jmh", "..relay..", "..untimed")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.openjdk.jmh..")
                .check(PRODUCT);
    }

    /** Whatever a timed fork runs is warm by the time that the benchmark needs it. */
    @Test
    void theForksRelayIsPlain() throws IOException {
        List<Path> plain = Stream.of(
                        "relay/fork/[A-Z]*.class", "jmh/*Profiler*.class", "relay/protocol/{Value,WindowFault}.class")
                .flatMap(pattern -> ToolkitSearch.glob(Path.of("target/classes/io/github/warptally"), pattern))
                .toList();
        assertThat(plain).hasSizeGreaterThanOrEqualTo(10);
        for (Path file : plain) {
            ClassModel type = ClassFile.of().parse(file);
            assertThat(type.majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
            assertThat(type.constantPool())
                    .as(file.toString())
                    .map(String::valueOf)
                    .noneMatch(Pattern.compile(
                                    "java/lang/(invoke|reflect)|java/util/(stream|regex|Formatter)|java/io/Object|^(format|split)$")
                            .asPredicate());
        }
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
