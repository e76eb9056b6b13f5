package io.github.warptally.nvidia.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** two.cubin holds the kernels "*x = 0" and "*x *= 2", from nvcc 13.0 with -arch=sm_90 -cubin. */
class ElfSectionsTest {
    private static byte[] cubin() throws IOException {
        try (InputStream in = ElfSectionsTest.class.getResourceAsStream("two.cubin")) {
            return in.readAllBytes();
        }
    }

    @Test
    void findsEachKernelWithTheSizeThatReadelfGives() throws IOException {
        var functions = ElfSections.functions(MemorySegment.ofArray(cubin()));

        assertThat(functions).containsOnlyKeys("clear", "_Z5twicePf");
        assertThat(functions.get("clear").byteSize()).isEqualTo(0x100);
        assertThat(functions.get("clear").mismatch(functions.get("_Z5twicePf"))).isNotNegative();
    }

    @Property(seed = "1", tries = 300)
    void aDamagedModuleGivesNoMoreThanItHolds(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        byte[] whole = cubin();
        byte[] damaged = Arrays.copyOf(whole, whole.length - random.nextInt(2) * random.nextInt(whole.length));
        random.ints(20, 0, damaged.length).forEach(place -> damaged[place] = (byte) random.nextInt());

        assertThat(ElfSections.functions(MemorySegment.ofArray(damaged)).values())
                .allMatch(code -> code.byteSize() <= damaged.length);
    }
}
