package io.github.warptally.nvidia.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    @Test
    void spansOfOneRowNestOrLieApart(@TempDir Path folder) throws IOException {
        var random = new Random(5);
        var timeline = new Timeline();
        for (int i = 0; i < 300; i++) {
            long start = 1000L * random.nextInt(2000);
            timeline.span("\"k\"", "NVTX", start, start + 1000L * random.nextInt(40));
        }
        timeline.save(folder.resolve("trace.json"));

        List<int[]> spans = Pattern.compile("\"tid\": (\\d+),\\s*\"ts\": (\\d+)\\.000,\\s*\"dur\": (\\d+)\\.000")
                .matcher(Files.readString(folder.resolve("trace.json")))
                .results()
                .map(span -> IntStream.of(1, 2, 3)
                        .map(i -> Integer.parseInt(span.group(i)))
                        .toArray())
                .toList();
        assertThat(spans)
                .hasSize(300)
                .noneMatch(a -> spans.stream()
                        .anyMatch(b -> a[0] == b[0] && a[1] < b[1] && b[1] < a[1] + a[2] && a[1] + a[2] < b[1] + b[2]));
    }
}
