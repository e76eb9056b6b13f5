package io.github.warptally.github;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.ObjectMapper;

class JsonValueTest {
    @Property(tries = 50, seed = "1")
    void readsWhatWasWrittenAndNothingOfAFragment(
            @ForAll String name, @ForAll String text, @ForAll long id, @ForAll int cut) throws IOException {
        byte[] json = new ObjectMapper().writeValueAsBytes(List.of(Map.of("user", Map.of(name, text), "id", id)));

        JsonValue item = JsonValue.parse(json).items().getFirst();

        assertThat(item.textAt("user", name)).isEqualTo(text);
        assertThat(item.textAt("id")).isEqualTo(Long.toString(id));
        assertThat(item.textAt("id", "deeper")).isEmpty();
        assertThat(JsonValue.parse(Arrays.copyOf(json, Math.floorMod(cut, json.length))))
                .isEqualTo(JsonValue.EMPTY);
    }
}
