package io.github.warptally.sidefile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class JsonTest {
    @Property(seed = "1", tries = 500)
    void anyTextAndNumberReadBackUnchanged(@ForAll String text, @ForAll long bits) throws IOException {
        double number = Double.longBitsToDouble(bits);
        JsonNode json = new ObjectMapper()
                .readTree(Json.write(Json.object(text, List.of(text + "\"\\\n\uD83D\uDE00", number, Map.of()))));
        assertThat(json.get(text).get(0).stringValue()).isEqualTo(text + "\"\\\n\uD83D\uDE00");
        assertThat(Double.valueOf(json.get(text).get(1).asString())).isEqualTo(Double.valueOf(number));
        assertThat(json.get(text).get(2).isObject()).isTrue();
    }
}
