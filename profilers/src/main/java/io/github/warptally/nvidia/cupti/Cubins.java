package io.github.warptally.nvidia.cupti;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.warptally.bindings.cupti.CUpti_GetCubinCrcParams;
import io.github.warptally.bindings.cupti.CUpti_GetSassToSourceCorrelationParams;
import io.github.warptally.bindings.cupti.CUpti_ModuleResourceData;
import io.github.warptally.bindings.cupti.CuptiH;
import io.github.warptally.bindings.linux.LinuxH;
import io.github.warptally.ffi.ToolkitSearch;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The machine code of every module that the process loads, which is what maps an instruction to its source. */
public final class Cubins {
    /** An instruction of one function. */
    public record Place(long cubin, String function, long offset) {}

    /** A line of source. */
    public record Line(String file, int number) {}

    private static final Pattern INSTRUCTION = Pattern.compile("\\s*/\\*([0-9a-f]{4,})\\*/\\s*(.*?)\\s*;.*");
    private static final Pattern SECTION = Pattern.compile("\\s*\\.section\\s+\\.text\\.([^,\\s]+).*");

    private final Map<Long, MemorySegment> byChecksum = new ConcurrentHashMap<>();
    private final Map<Long, Map<Place, String>> listings = new HashMap<>();

    /** Must be made before the benchmark loads a module. */
    public Cubins(ResourceEvents events) {
        events.onModuleLoaded(this::keep);
    }

    private void keep(MemorySegment module) {
        long bytes = CUpti_ModuleResourceData.cubinSize(module);
        MemorySegment copy = Arena.ofAuto()
                .allocate(bytes, Long.BYTES)
                .copyFrom(CUpti_ModuleResourceData.pCubin(module).asSlice(0, bytes));
        MemorySegment params = Cupti.params(Arena.ofAuto(), CuptiH.CUpti_GetCubinCrcParamsSize());
        CUpti_GetCubinCrcParams.cubin(params, copy);
        CUpti_GetCubinCrcParams.cubinSize(params, bytes);
        if (CuptiH.cuptiGetCubinCrc(params) == CuptiH.CUPTI_SUCCESS()) {
            byChecksum.put(CUpti_GetCubinCrcParams.cubinCrc(params), copy);
        }
    }

    public List<MemorySegment> all() {
        return List.copyOf(byChecksum.values());
    }

    public Map<Long, MemorySegment> byChecksum() {
        return Map.copyOf(byChecksum);
    }

    /** Empty unless the kernel was compiled with -lineinfo. */
    public Optional<Line> line(Place place) {
        MemorySegment cubin = byChecksum.get(place.cubin);
        if (cubin == null) {
            return Optional.empty();
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment params = Cupti.params(arena, CuptiH.CUpti_GetSassToSourceCorrelationParamsSize());
            CUpti_GetSassToSourceCorrelationParams.cubin(params, cubin);
            CUpti_GetSassToSourceCorrelationParams.cubinSize(params, cubin.byteSize());
            CUpti_GetSassToSourceCorrelationParams.functionName(params, arena.allocateFrom(place.function));
            CUpti_GetSassToSourceCorrelationParams.pcOffset(params, place.offset);
            if (CuptiH.cuptiGetSassToSourceCorrelation(params) != CuptiH.CUPTI_SUCCESS()) {
                return Optional.empty();
            }
            var line = new Line(
                    Cupti.text(CUpti_GetSassToSourceCorrelationParams.fileName(params)),
                    CUpti_GetSassToSourceCorrelationParams.lineNumber(params));
            LinuxH.free(CUpti_GetSassToSourceCorrelationParams.fileName(params));
            LinuxH.free(CUpti_GetSassToSourceCorrelationParams.dirName(params));
            return Optional.of(line).filter(_ -> line.number > 0);
        }
    }

    /** Empty where the toolkit's disassembler is not installed. */
    public String instruction(Place place) {
        return listings.computeIfAbsent(place.cubin, this::disassemble).getOrDefault(place, "");
    }

    private Map<Place, String> disassemble(long checksum) {
        Map<Place, String> listing = new HashMap<>();
        MemorySegment cubin = byChecksum.get(checksum);
        Optional<Path> tool = ToolkitSearch.onThisMachine().findProgram("nvdisasm");
        if (cubin == null || tool.isEmpty()) {
            return listing;
        }
        try {
            Path file = Files.write(Files.createTempFile("warptally", ".cubin"), cubin.toArray(JAVA_BYTE));
            try (BufferedReader output = new ProcessBuilder(tool.get().toString(), "-c", file.toString())
                    .redirectErrorStream(true)
                    .start()
                    .inputReader()) {
                String function = "";
                for (String text = output.readLine(); text != null; text = output.readLine()) {
                    Matcher section = SECTION.matcher(text);
                    Matcher instruction = INSTRUCTION.matcher(text);
                    function = section.matches() ? section.group(1) : function;
                    if (instruction.matches()) {
                        listing.put(
                                new Place(checksum, function, Long.parseLong(instruction.group(1), 16)),
                                instruction.group(2).replaceAll("\\s+", " "));
                    }
                }
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            // The lines and their stalls stand without it.
        }
        return listing;
    }
}
