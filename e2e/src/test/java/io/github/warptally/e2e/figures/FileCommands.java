package io.github.warptally.e2e.figures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.warptally.e2e.rig.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The time of the commands that read results, each on a small and a large input of one shape. */
final class FileCommands {
    private interface Input {
        void write(Path folder, int size) throws IOException;
    }

    private interface Side {
        void write(MadeUpRun run, Path path) throws IOException;
    }

    /** The status is the one that the command must exit with. */
    private record Case(String command, int status, String shape, int small, int large, Input input) {}

    private static final String COMPARE = "compare base head";
    private static final int COMMENTS_A_PAGE = 100;

    private static final List<Case> CASES = List.of(
            new Case(COMPARE, 1, "N sets of parameters", 10, 10_000, FileCommands::parameters),
            new Case(
                    COMPARE + " --output r.html --output r.md --output r.xml --output r.csv --output r.json",
                    1,
                    "The same",
                    10,
                    10_000,
                    FileCommands::parameters),
            new Case(
                    COMPARE + " --policy policy.toml",
                    1,
                    "N sets, and a table of policy for each",
                    10,
                    2_000,
                    FileCommands::policy),
            new Case(
                    COMPARE,
                    1,
                    "N benchmarks in sample mode, of 25 histograms with 1,000 bins",
                    1,
                    50,
                    (folder, n) -> sides(folder, MadeUpRun.of(n, 5, 5, 0).sampled(1_000), MadeUpRun::json)),
            new Case(
                    COMPARE,
                    1,
                    "10 benchmarks of 5 forks with N iterations",
                    10,
                    20_000,
                    (folder, n) -> sides(folder, MadeUpRun.of(10, 5, n, 0), MadeUpRun::json)),
            new Case(
                    COMPARE,
                    1,
                    "10 benchmarks with N counters",
                    5,
                    2_000,
                    (folder, n) -> sides(folder, MadeUpRun.of(10, 5, 5, n), MadeUpRun::json)),
            new Case(
                    COMPARE,
                    1,
                    "N benchmarks, in a file for each of 5 forks",
                    4,
                    1_000,
                    (folder, n) ->
                            sides(folder, MadeUpRun.of(n, 1, 5, 2), (run, path) -> fileForEachFork(run, 5, path))),
            new Case(
                    COMPARE,
                    1,
                    "One benchmark, in a file for each of N forks",
                    5,
                    2_000,
                    (folder, n) ->
                            sides(folder, MadeUpRun.of(1, 1, 5, 2), (run, path) -> fileForEachFork(run, n, path))),
            new Case(
                    COMPARE,
                    1,
                    "Logs of N benchmarks that print 50 lines a fork",
                    10,
                    2_000,
                    (folder, n) -> sides(folder, MadeUpRun.of(n, 5, 5, 0), (run, path) -> run.log(path, 50))),
            new Case(
                    COMPARE,
                    1,
                    "A text table against CSV, of N benchmarks with 4 counters",
                    10,
                    10_000,
                    (folder, n) -> sides(folder, MadeUpRun.of(n, 5, 5, 4), (run, path) -> {
                        if (run.slow()) {
                            run.csv(path);
                        } else {
                            run.table(path);
                        }
                    })),
            new Case("compare shards", 1, "N shards of 5 benchmarks", 2, 200, FileCommands::shards),
            new Case(
                    "report head --output r.html --output -",
                    0,
                    "N sets of parameters",
                    10,
                    10_000,
                    FileCommands::parameters),
            new Case(
                    "variants head --by codec --output r.html --output -",
                    0,
                    "N variants at each of 5 sizes",
                    2,
                    2_000,
                    (folder, n) -> parameters(folder, 5 * n)),
            new Case(
                    "history runs --output r.html --output -",
                    0,
                    "N runs of 5 benchmarks",
                    10,
                    10_000,
                    (folder, n) -> history(folder, MadeUpRun.of(5, 1, 5, 1), n)),
            new Case(
                    "history runs --output r.html --output -",
                    0,
                    "12 runs of N benchmarks",
                    10,
                    5_000,
                    (folder, n) -> history(folder, MadeUpRun.of(n, 1, 5, 1), 12)));

    private FileCommands() {}

    static void measure() throws IOException {
        Figures.printHeader("Command", "Input", "N", "Small, s", "Large, s", "Processor, s", "Large, MB");
        for (Case each : CASES) {

            Cli small = Cli.beside(Figures.JMH);
            Cli large = Cli.beside(Figures.JMH);
            each.input.write(small.folder(), each.small);
            each.input.write(large.folder(), each.large);
            print(each, small, large, megabytes(large.folder()));
        }
        comment();
    }

    private static void print(Case each, Cli small, Cli large, String megabytes) {
        Timing slow = Timing.medianOfThree(large.process(each.command), each.status);
        Figures.printRow(
                "`" + each.command + "`",
                each.shape,
                "%,d and %,d".formatted(each.small, each.large),
                Timing.medianOfThree(small.process(each.command), each.status).elapsedText(),
                slow.elapsedText(),
                slow.processorText(),
                megabytes);
    }

    private static String megabytes(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return "%.0f"
                    .formatted(files.mapToLong(file -> file.toFile().length()).sum() / 1e6);
        }
    }

    private static void sides(Path folder, MadeUpRun run, Side side) throws IOException {
        side.write(run, folder.resolve("base"));
        side.write(run.again(-1, true), folder.resolve("head"));
    }

    private static void parameters(Path folder, int rows) throws IOException {
        sides(folder, MadeUpRun.of(rows, 5, 5, 1), MadeUpRun::json);
    }

    private static void policy(Path folder, int rows) throws IOException {
        parameters(folder, rows);
        Files.writeString(
                folder.resolve("policy.toml"),
                IntStream.range(0, rows)
                        .mapToObj(row -> """
                                [[benchmark]]
                                match = 'Codec\\.decode'
                                params = { codec = "%s", size = "%s" }
                                threshold = "5%%"
                                budgets = { score = "1 ms/op" }
                                """.formatted(MadeUpRun.codec(row), MadeUpRun.size(row)))
                        .collect(joining("\n")));
    }

    private static void fileForEachFork(MadeUpRun run, int forks, Path folder) throws IOException {
        for (int row = 0; row < run.rows(); row++) {
            fileForEachFork(run, row, forks, folder);
        }
    }

    /** With the names that ab gives them. */
    private static void fileForEachFork(MadeUpRun run, int row, int forks, Path folder) throws IOException {
        for (int fork = 1; fork <= forks; fork++) {
            run.again(run.slow() ? -fork : fork, run.slow())
                    .json(folder.resolve("%04d-Codec.decode-%02d.json".formatted(row + 1, fork)), IntStream.of(row));
        }
    }

    private static void shards(Path folder, int count) throws IOException {
        MadeUpRun run = MadeUpRun.of(5 * count, 1, 5, 2);
        var plan = new Properties();
        for (String entry :
                "version=2 finished=true forks.fewest=3 forks.most=20 threshold=0.01 digest.base=a digest.head=b digest.options=c"
                        .split(" ", -1)) {
            plan.setProperty(entry.split("=", 2)[0], entry.split("=", 2)[1]);
        }
        for (int row = 0; row < run.rows(); row++) {
            String line = "%s avgt codec %s size %s"
                    .formatted(MadeUpRun.BENCHMARK, MadeUpRun.codec(row), MadeUpRun.size(row));
            plan.setProperty("benchmark.base." + (row + 1), line);
            plan.setProperty("benchmark.head." + (row + 1), line);
        }
        for (int shard = 1; shard <= count; shard++) {
            Path own = Files.createDirectories(folder.resolve("shards/shard-%d-of-%d".formatted(shard, count)));
            var ledger = new Properties();
            ledger.putAll(plan);
            ledger.setProperty("shard", shard + "/" + count);
            for (int row = shard - 1; row < run.rows(); row += count) {
                for (String side : List.of("base", "head")) {
                    fileForEachFork(run.again(0, side.equals("head")), row, 5, own.resolve(side));
                    String job = "." + side + "." + (row + 1);
                    ledger.setProperty("ran" + job, "1 2 3 4 5");
                    ledger.setProperty("state" + job, "SETTLED");
                    ledger.setProperty("warmth" + job, "WARM");
                }
            }
            Files.createFile(own.resolve("experiment.id"));
            try (var out = Files.newOutputStream(own.resolve("experiment.properties"))) {
                ledger.store(out, null);
            }
        }
    }

    private static void history(Path folder, MadeUpRun run, int runs) throws IOException {
        for (int i = 0; i < runs; i++) {
            run.again(i, i >= runs / 2).json(folder.resolve("runs/" + i + ".json"));
        }
    }

    /** Against a stand-in for GitHub on loopback, which has a repository for each number of comments. */
    private static void comment() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        try {
            var each = new Case(
                    "comment r.md --pull-request 1",
                    0,
                    "N earlier comments of 2 kB, and a report of N lines",
                    10,
                    2_500,
                    (folder, n) -> Files.writeString(
                            folder.resolve("r.md"),
                            "### Passed\n" + "| `Codec.decode` | 1 ns/op | +1 % |\n".repeat(n)));
            print(each, commenter(server, each, each.small), commenter(server, each, each.large), "");
        } finally {
            server.stop(0);
        }
    }

    private static Cli commenter(HttpServer server, Case each, int comments) throws IOException {
        server.createContext("/repos/demo/n" + comments + "/", exchange -> answer(exchange, comments));
        Cli cli = Cli.beside(Figures.JMH)
                .with(
                        "GITHUB_API_URL",
                        "http://127.0.0.1:" + server.getAddress().getPort())
                .with("GITHUB_REPOSITORY", "demo/n" + comments)
                .with("GITHUB_TOKEN", "made-up");
        each.input.write(cli.folder(), comments);
        return cli;
    }

    private static void answer(HttpExchange exchange, int comments) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            String query = exchange.getRequestURI().getQuery();
            String json = "{\"head\": {\"sha\": \"abcdef0\"}, \"user\": {\"login\": \"github-actions[bot]\"}}";
            if (query != null) {
                int page = query.startsWith("page=") ? Integer.parseInt(query.substring("page=".length())) : 1;
                String comment = "{\"user\": {\"login\": \"other\"}, \"body\": \"" + "word ".repeat(400) + "\"}";
                json = Collections.nCopies(Math.min(comments, COMMENTS_A_PAGE), comment)
                        .toString();
                if (page * COMMENTS_A_PAGE < comments) {
                    exchange.getResponseHeaders().add("Link", "<comments?page=" + (page + 1) + ">; rel=\"next\"");
                }
            }
            exchange.sendResponseHeaders(200, json.length());
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }
}
