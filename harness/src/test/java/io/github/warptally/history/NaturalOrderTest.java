package io.github.warptally.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
    @Test
    void numbersCountAsNumbers() {
        List<String> names = List.of(
                "007",
                "9",
                "10",
                "2026-12-31",
                "2027-1-2",
                "2027-01-10",
                "99999999999999999999",
                "v1.9",
                "V1.10",
                "v1.10.1");

        assertThat(names.reversed().stream().sorted(NaturalOrder::compare)).containsExactlyElementsOf(names);
    }

    @Property(tries = 200, seed = "1")
    void anyNamesHaveOneOrder(
            @ForAll @Size(max = 12) List<@Chars({'0', '1', '9', 'a', 'A', '-'}) @StringLength(max = 4) String> names) {
        List<String> sorted =
                names.stream().distinct().sorted(NaturalOrder::compare).toList();
        for (int i = 0; i < sorted.size(); i++) {
            for (int j = 0; j < sorted.size(); j++) {
                assertThat(Integer.signum(NaturalOrder.compare(sorted.get(i), sorted.get(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }
}
