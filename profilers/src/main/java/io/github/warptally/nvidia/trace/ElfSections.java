package io.github.warptally.nvidia.trace;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** Finds each kernel's code in a cubin, which is a 64-bit ELF file with one section for each function. */
final class ElfSections {
    private static final int MAGIC = 0x464c457f;
    private static final String CODE = ".text.";
    private static final int HEADER_BYTES = 64;
    private static final int TABLE_PLACE = 0x28;
    private static final int SECTION_COUNT = 0x3c;
    private static final int NAMES_SECTION = 0x3e;
    private static final int SECTION_PLACE = 0x18;
    private static final int SECTION_SIZE = 0x20;

    private ElfSections() {}

    /** By the function's mangled name. Empty if the module is in another format. */
    static Map<String, MemorySegment> functions(MemorySegment cubin) {
        Map<String, MemorySegment> functions = new HashMap<>();
        try {
            if (cubin.get(JAVA_INT_UNALIGNED, 0) != MAGIC) {
                return Map.of();
            }
            MemorySegment names = content(cubin, header(cubin, index(cubin, NAMES_SECTION)));
            for (int i = 0; i < index(cubin, SECTION_COUNT); i++) {
                MemorySegment header = header(cubin, i);
                String name = names.getString(header.get(JAVA_INT_UNALIGNED, 0));
                if (name.startsWith(CODE)) {
                    functions.put(name.substring(CODE.length()), content(cubin, header));
                }
            }
            return Map.copyOf(functions);
        } catch (IndexOutOfBoundsException notElf) {
            return Map.of();
        }
    }

    private static int index(MemorySegment cubin, int field) {
        return Short.toUnsignedInt(cubin.get(JAVA_SHORT_UNALIGNED, field));
    }

    private static MemorySegment header(MemorySegment cubin, int section) {
        return cubin.asSlice(cubin.get(JAVA_LONG_UNALIGNED, TABLE_PLACE) + (long) section * HEADER_BYTES, HEADER_BYTES);
    }

    private static MemorySegment content(MemorySegment cubin, MemorySegment header) {
        return cubin.asSlice(
                header.get(JAVA_LONG_UNALIGNED, SECTION_PLACE), header.get(JAVA_LONG_UNALIGNED, SECTION_SIZE));
    }
}
