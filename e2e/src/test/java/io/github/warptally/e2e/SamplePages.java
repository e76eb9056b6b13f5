package io.github.warptally.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.warptally.e2e.rig.Cli;
import io.github.warptally.e2e.rig.Jmh;
import io.github.warptally.e2e.rig.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.ObjectMapper;

/** Made-up results, and the command's pages of them. Each page is written once. */
final class SamplePages {
    static final String MARKUP = "</script><img src=x onerror=alert(1)>";
    static final int RUNS = 40;

    private static final String LONG_KERNEL = "cutlass_80_tensorop_f16_s16816gemm_relu_f16_256x128_32x3_nn_align8";

    private final Cli cli = Cli.beside(Jmh.onThisMachine());
    private final Map<String, Path> pages = new HashMap<>();

    SamplePages() throws IOException {
        write("base.json", suite(false));
        write("head.json", suite(true));
        write("part.json", suite(false).subList(0, 7));
        write("base.json.warptally.json", sideFile(1));
        write("head.json.warptally.json", sideFile(1.5));
        write(
                "many.json",
                IntStream.range(0, 210)
                        .mapToObj(i -> result("m" + i, Map.of(), 1 + i, Map.of()))
                        .toList());
        CausesIT.plant(cli);
        Files.createDirectory(cli.folder().resolve("runs"));
        for (int run = 1; run <= RUNS; run++) {
            double level = (run > 36 ? 150 : 100) + run / 100.0;
            write(
                    "runs/nightly-" + run + ".json",
                    IntStream.range(0, 32)
                            .mapToObj(i -> result(
                                    "m" + i, Map.of(), i == 0 ? level : 7, Map.of("gc.alloc.rate.norm B/op", 24.0)))
                            .toList());
        }
    }

    Path of(String command) {
        return pages.computeIfAbsent(command, _ -> {
            String name = "page" + pages.size() + ".html";
            Outcome run = cli.run(command.replaceFirst(" ", " --output " + name + " "));
            assertThat(cli.folder().resolve(name)).as(run.console()).exists();
            return cli.folder().resolve(name);
        });
    }

    private void write(String file, Object json) throws IOException {
        new ObjectMapper().writeValue(cli.folder().resolve(file).toFile(), json);
    }

    private static Map<String, Object> metric(double level, String unit) {
        List<List<Double>> forks = Stream.of(0.998, 1.0, 1.002)
                .map(fork -> List.of(level * fork * 0.999, level * fork, level * fork * 1.001))
                .toList();
        return Map.of("score", level, "scoreUnit", unit, "rawData", forks);
    }

    /** Each counter's key is its name and its unit. */
    private static Object result(
            String method, Map<String, String> params, double micros, Map<String, Double> counters) {
        Map<String, Object> metrics = new TreeMap<>();
        counters.forEach((key, level) -> metrics.put(key.split(" ", 2)[0], metric(level, key.split(" ", 2)[1])));
        return Map.of(
                "benchmark",
                "a.Bench." + method,
                "mode",
                "avgt",
                "threads",
                1,
                "params",
                params,
                "primaryMetric",
                metric(micros, "us/op"),
                "secondaryMetrics",
                metrics);
    }

    private static Map<String, Double> traffic(double bytes) {
        return new HashMap<>(Map.of(
                "gpu.dram.read B/op", bytes,
                "gpu.dram.write B/op", 1e3,
                "gpu.flops.peak GFLOP/s", 6e4,
                "gpu.dram.bandwidth GB/s", 1000.0,
                "gpu.dram.utilization %", 30.0));
    }

    /** Head slows the plain variant at its largest size, and moves a product to the tensor cores. */
    private static List<Object> suite(boolean head) {
        List<Object> results = new ArrayList<>();
        for (String variant : List.of("plain", MARKUP)) {
            for (int size : List.of(10, 100, 1000)) {
                double factor = variant.equals("plain") ? (size == 1000 && head ? 1.5 : 1) : 2;
                Map<String, Double> counters = traffic(1e6 * size * factor);
                counters.put("gpu.flops #/op", size == 10 ? 0 : 2e6 * size);
                counters.put("gpu.stall.memory %", 40 * factor);
                counters.put("gpu.stall.barrier %", 10.0);
                counters.put("gpu.l1.hit.rate %", head ? 0.4 : 0.1);
                counters.put("cpu.page.faults #/op", head ? 0.004 : 0.0001);
                results.add(
                        result("run", Map.of("variant", variant, "size", "" + size), size * factor * 0.6, counters));
            }
        }
        for (String variant : List.of("plain", MARKUP)) {
            boolean tensor = head && variant.equals("plain");
            Map<String, Double> counters = traffic(tensor ? 1e8 : 2e9);
            counters.put("gpu.flops #/op", tensor ? 0 : 17179869184.0);
            counters.put("gpu.tensor.ops #/op", tensor ? 17179869184.0 : 0);
            counters.put("gpu.tensor.utilization %", tensor ? 20.0 : 0);
            counters.put("gpu.stall.barrier %", 55.0);
            results.add(result("product", Map.of("variant", variant), tensor ? 100 : 2000, counters));
        }
        return results;
    }

    private static Object sideFile(double slowdown) {
        List<Object> kernels = new ArrayList<>();
        kernels.add(Map.of(
                "name",
                "scale<4>(float*)",
                "launches",
                2,
                "nanos",
                6e5 * slowdown - 1e5,
                "grid",
                List.of(64, 1, 1),
                "block",
                List.of(256, 1, 1),
                "registers",
                32,
                "sharedBytes",
                49152,
                "localBytes",
                0,
                "occupancy",
                50,
                "limiter",
                "shared memory"));
        Stream.concat(Stream.of(MARKUP, LONG_KERNEL), IntStream.range(0, 11).mapToObj(i -> "step" + i))
                .forEach(name -> kernels.add(Map.of("name", name, "launches", 1, "nanos", 7e3)));
        Object hotLine = Map.of(
                "kernel", "scale<4>(float*)",
                "place", "scale.cu:7",
                "share", 61.5,
                "stalls", Map.of("long_scoreboard", 90.2),
                "sass", "LDG.E R2, [R2]");
        Map<String, Object> entry = Map.of(
                "benchmark",
                "a.Bench.run",
                "mode",
                "avgt",
                "threads",
                1,
                "params",
                Map.of("variant", "plain", "size", "1000"),
                "score",
                600 * slowdown,
                "notes",
                List.of("Loads are uncoalesced."),
                "kernels",
                kernels,
                "hotLines",
                List.of(hotLine));
        Map<String, Object> whole = new HashMap<>(entry);
        whole.put(
                "findings",
                List.of(Map.of("kind", "spills", "text", "Spills: many.", "line", "scale.cu:7", "gain", 2)));
        return Map.of("version", 1, "benchmarks", List.of(whole));
    }
}
