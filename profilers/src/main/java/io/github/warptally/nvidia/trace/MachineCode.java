package io.github.warptally.nvidia.trace;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.warptally.nvidia.cupti.Cubins;
import io.github.warptally.sidefile.Tables;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.zip.CRC32;

/** Identifies the code of each kernel, and lists that of the first few. */
final class MachineCode {
    /** From Volta on. */
    private static final int INSTRUCTION_BYTES = 16;
    /** Disassembling one of a library's modules takes seconds. */
    private static final int MOST_LISTED = 5;

    private static final int LONGEST_LISTING = 4096;

    private record Copy(long cubin, MemorySegment code) {}

    private final Cubins cubins;
    private final Map<String, List<Copy>> copies = new HashMap<>();
    private int listingsLeft;

    MachineCode(Cubins cubins, boolean listed) {
        this.cubins = cubins;
        listingsLeft = listed ? MOST_LISTED : 0;
        cubins.byChecksum()
                .forEach((checksum, cubin) -> ElfSections.functions(cubin)
                        .forEach((name, code) -> copies.computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(new Copy(checksum, code))));
    }

    /** Empty if the kernel's code was not seen, or if kernels of that name differ. */
    Optional<Tables.Code> of(String kernel) {
        List<Copy> all = copies.getOrDefault(kernel, List.of());
        if (all.isEmpty() || all.stream().anyMatch(copy -> copy.code.mismatch(all.getFirst().code) >= 0)) {
            return Optional.empty();
        }
        Copy copy = all.getFirst();
        var checksum = new CRC32();
        checksum.update(copy.code.toArray(JAVA_BYTE));
        List<String> sass = listing(kernel, copy);
        return Optional.of(new Tables.Code(
                Long.toHexString(checksum.getValue()), copy.code.byteSize(), sass.isEmpty() ? null : sass));
    }

    /** Without the no-ops that pad it. Empty where the disassembler is not installed. */
    private List<String> listing(String kernel, Copy copy) {
        long length = copy.code.byteSize() / INSTRUCTION_BYTES;
        if (length > LONGEST_LISTING || listingsLeft-- <= 0) {
            return List.of();
        }
        return LongStream.range(0, length)
                .mapToObj(i -> cubins.instruction(new Cubins.Place(copy.cubin, kernel, i * INSTRUCTION_BYTES)))
                .filter(instruction -> !instruction.isEmpty() && !instruction.equals("NOP"))
                .toList();
    }
}
