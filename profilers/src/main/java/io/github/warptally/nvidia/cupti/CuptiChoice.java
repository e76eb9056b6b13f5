package io.github.warptally.nvidia.cupti;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.warptally.ffi.ToolkitSearch;
import io.github.warptally.metric.CounterException;
import io.github.warptally.nvidia.driver.Driver;
import io.github.warptally.nvidia.driver.Version;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A copy of CUPTI, and the choice of the one that suits the driver. */
public record CuptiChoice(Path file, Version version) {
    private static final String INSTALL =
            "Install it with the CUDA toolkit, 'conda install -c conda-forge cuda-cupti-dev' or"
                    + " 'pip install nvidia-cuda-cupti', or name it with -prof gpu-counters:cupti=PATH.";

    /** The files at {@code place}, or else on this machine. There is at least one. */
    public static List<Path> files(@Nullable Path place) {
        List<Path> files =
                place == null ? ToolkitSearch.onThisMachine().find("cupti") : ToolkitSearch.findAt(place, "cupti");
        if (files.isEmpty()) {
            throw new CounterException(
                    "No CUPTI: libcupti.so was not found" + (place == null ? "" : " at " + place) + ". " + INSTALL);
        }
        return files;
    }

    /** Those of the files that answer as CUPTI. There is at least one. */
    public static List<CuptiChoice> identify(List<Path> files) {
        List<CuptiChoice> copies =
                files.stream().flatMap(file -> ask(file).stream()).toList();
        if (copies.isEmpty()) {
            throw new CounterException(
                    "No CUPTI: " + files.getFirst() + " is something else, or is too new for the driver. " + INSTALL);
        }
        return copies;
    }

    /** The newest that is no newer than the driver, or else the nearest of the driver's major version. */
    static CuptiChoice best(List<CuptiChoice> copies, Version driver) {
        if (driver.major() < Version.OLDEST_CUPTI.major()) {
            throw new CounterException("Version mismatch: the driver supports CUDA " + driver + ", and counting needs "
                    + Version.OLDEST_CUPTI + ". Update the driver to 560 or later.");
        }
        List<CuptiChoice> usable = copies.stream()
                .filter(copy ->
                        copy.version.compareTo(Version.OLDEST_CUPTI) >= 0 && copy.version.major() <= driver.major())
                .toList();
        return usable.stream()
                .filter(copy -> copy.version.compareTo(driver) <= 0)
                .max(Comparator.comparing(CuptiChoice::version))
                .or(() -> usable.stream().min(Comparator.comparing(CuptiChoice::version)))
                .orElseThrow(() -> copies.getFirst().mismatch(driver));
    }

    /** Loads the copy that suits the driver. */
    public static CuptiChoice load(List<CuptiChoice> copies) {
        Version driver = Driver.version();
        CuptiChoice cupti = best(copies, driver);
        Cupti.load(cupti.file());
        if (cupti.version().compareTo(driver) > 0) {
            requireStart(cupti, driver);
        }
        return cupti;
    }

    /** A machine that lacks both is told so at once. */
    public static List<CuptiChoice> findDriverAndCupti(@Nullable Path cuptiPlace) {
        var problems = new StringJoiner("\n");
        List<Path> files = List.of();
        try {
            Driver.start();
        } catch (CounterException e) {
            problems.add(e.getMessage());
        }
        try {
            files = files(cuptiPlace);
        } catch (CounterException e) {
            problems.add(e.getMessage());
        }
        if (problems.length() > 0) {
            throw new CounterException(problems.toString());
        }
        // CUPTI 13.2 crashes when it is called without a driver.
        return identify(files);
    }

    /** A CUPTI that is a minor version ahead of the driver works with some drivers only. */
    private static void requireStart(CuptiChoice cupti, Version driver) {
        try {
            Cupti.initialize();
        } catch (CounterException e) {
            throw new CounterException(cupti.mismatch(driver).getMessage() + "\n" + e.getMessage());
        }
    }

    public CounterException mismatch(Version driver) {
        boolean old = version.compareTo(Version.OLDEST_CUPTI) < 0;
        return new CounterException(
                "Version mismatch: " + file + " is CUPTI " + (old ? "from before " + Version.OLDEST_CUPTI : version)
                        + " and the driver supports CUDA " + driver + ". Counting needs a CUPTI from "
                        + Version.OLDEST_CUPTI + " up to the driver's version"
                        + (old ? ". " : ", or a newer driver. ") + INSTALL);
    }

    /** The bindings can reach only one copy, so each candidate is asked through a handle of its own. */
    private static Optional<CuptiChoice> ask(Path file) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment function =
                    SymbolLookup.libraryLookup(file, Arena.global()).findOrThrow("cuptiGetVersion");
            MemorySegment code = arena.allocate(JAVA_INT);
            int status = (int) Linker.nativeLinker()
                    .downcallHandle(function, FunctionDescriptor.of(JAVA_INT, ADDRESS))
                    .invokeExact(code);
            return status == 0
                    ? Optional.of(new CuptiChoice(file, Version.ofCupti(code.get(JAVA_INT, 0))))
                    : Optional.empty();
        } catch (Throwable notCupti) {
            return Optional.empty();
        }
    }
}
