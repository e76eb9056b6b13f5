package io.github.warptally.project;

import static io.github.warptally.project.BuildShell.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds a module's benchmarks with the modules that they need. Nothing is installed, since both sides would then share
 * one copy in the local repository.
 *
 * @param modules each folder that has benchmarks, and whether all of them are among its tests
 */
record MavenBuild(BuildJob job, Map<Path, Boolean> modules, String options) implements BuildTool {
    private static final String PACKAGE = "-DskipTests package";
    private static final String COMPILE = "test-compile";
    private static final List<String> COMPILED = List.of(
            "classes", "test-classes", "generated-sources/annotations", "generated-test-sources/test-annotations");
    private static final String CLASS_PATH_FILE = "target/warptally-class-path.txt";
    /** Not the latest, since it must run on the project's own Maven, however old. */
    private static final String LIST_CLASS_PATH =
            "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath -Dmdep.outputFile="
                    + CLASS_PATH_FILE;

    static Optional<BuildTool> of(BuildJob job, @Nullable Path chosen, List<Path> benchmarkSources, String options) {
        Map<Path, Boolean> modules = new TreeMap<>();
        for (Path source : benchmarkSources) {
            job.outwardFrom(source)
                    .filter(Pom::isIn)
                    .findFirst()
                    .ifPresent(module ->
                            modules.merge(module, !source.startsWith(module.resolve("src/main")), Boolean::logicalAnd));
        }
        if (chosen != null && modules.containsKey(chosen)) {
            modules.keySet().retainAll(List.of(chosen));
        }
        return modules.isEmpty() && !Pom.isIn(job.folder())
                ? Optional.empty()
                : Optional.of(new MavenBuild(job, modules, options));
    }

    @Override
    public Benchmarks buildBenchmarks() throws IOException, InterruptedException {
        deleteCompiled();
        if (modules.size() == 1) {
            Path module = modules.keySet().iterator().next();
            return buildModule(module, selection(module));
        }
        // Of several modules, the one that makes a benchmark jar is meant.
        if (Pom.isIn(job.folder())) {
            run(List.of(), PACKAGE + " " + LIST_CLASS_PATH);
            Optional<Path> jar = BenchmarkJars.only(job, job.folder(), BenchmarkJars.ANY);
            if (jar.isPresent()) {
                Path maker =
                        job.outwardFrom(jar.get()).filter(Pom::isIn).findFirst().orElseThrow();
                List<Path> others = modules.keySet().stream()
                        .filter(module -> !module.equals(maker))
                        .toList();
                Benchmarks built = withOwnLibraries(maker, describe(jar.get()));
                return others.isEmpty()
                        ? built
                        : built.with("Only the benchmarks in " + job.tree().name(jar.get()) + " were run. For those of "
                                + job.names(others) + ", add a run with --module.");
            }
        }
        throw job.failure(
                modules.isEmpty()
                        ? "made no benchmark jar, and no source file has a JMH @Benchmark. Set --directory or --class-path."
                        : "has benchmarks in several modules. Name one with --module: " + job.names(modules.keySet()));
    }

    @Override
    public void buildAll() throws IOException, InterruptedException {
        deleteCompiled();
        if (Pom.isIn(job.folder())) {
            Map<Path, List<String>> reactor = Pom.in(job.folder()).reactor();
            if (modules.size() != 1 || reactor.keySet().containsAll(modules.keySet())) {
                run(profiles(modules.size() == 1 ? modules.keySet() : List.of(), reactor), PACKAGE);
                return;
            }
        }
        for (Path module : modules.keySet()) {
            run(selection(module), PACKAGE);
        }
    }

    @Override
    public Benchmarks describe(Path jar) {
        return new Benchmarks(List.of(jar), job.tree().runFolder());
    }

    /**
     * After an earlier build, JMH's generator fails on its own sources, and shade packs the old jar's libraries again.
     * Maven's clean would also take whatever the user keeps in target.
     */
    private void deleteCompiled() throws IOException {
        for (Path module : modules.keySet()) {
            for (String name : COMPILED) {
                Path folder = module.resolve("target").resolve(name);
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                    PathUtils.deleteDirectory(folder);
                }
            }
        }
    }

    private Benchmarks buildModule(Path module, List<String> selection) throws IOException, InterruptedException {
        boolean amongTests = modules.getOrDefault(module, false);
        // A profile for benchmarks among the tests often runs them in the test phase, which packaging passes through.
        run(selection, (amongTests ? COMPILE : PACKAGE) + " " + LIST_CLASS_PATH);
        Optional<Path> jar = amongTests ? Optional.empty() : BenchmarkJars.only(job, module, BenchmarkJars.ANY);
        if (jar.isPresent()) {
            return withOwnLibraries(module, describe(jar.get()));
        }
        List<Path> classPath = Stream.of("target/test-classes", "target/classes")
                .skip(amongTests ? 0 : 1)
                .map(module::resolve)
                .filter(Files::isDirectory)
                .collect(Collectors.toCollection(ArrayList::new));
        if (classPath.stream().noneMatch(folder -> Files.exists(folder.resolve(BenchmarkJars.BENCHMARK_LIST)))) {
            // A build can have the generator and still leave the benchmarks, or annotation processing, to a profile.
            List<String> withProfile = Stream.concat(
                            profileOptions(Pom.in(module).jmhProfile()).stream(), selection.stream())
                    .toList();
            if (!selection.containsAll(withProfile)) {
                deleteCompiled();
                return buildModule(module, withProfile);
            }
            throw job.failure("left no " + BenchmarkJars.BENCHMARK_LIST + " in "
                    + job.tree().name(module.resolve("target")) + ", so JMH's generator did not run on the benchmarks."
                    + " If a profile compiles them, name it as in --build-options=-Pbenchmarks. From JDK 23 on, javac"
                    + " runs the generator only on request: build on an older JDK, or give the compiler plugin"
                    + " <proc>full</proc>.");
        }
        classPath.addAll(dependenciesOf(module));
        return withOwnLibraries(module, new Benchmarks(classPath, module));
    }

    /** Empty for a module that the build has left out. */
    private static List<Path> dependenciesOf(Path module) throws IOException {
        Path list = module.resolve(CLASS_PATH_FILE);
        return Files.exists(list) ? Recipe.entries(Files.readString(list), module) : List.of();
    }

    /** Benchmarks often name an old release of their own library. Both sides would run that, and always pass. */
    private Benchmarks withOwnLibraries(Path module, Benchmarks built) throws IOException, InterruptedException {
        List<Path> resolved = dependenciesOf(module);
        Benchmarks result = built;
        for (Pom library : othersInTree(module)) {
            if (resolved.stream().anyMatch(library::isPublishedAs)) {
                run(selection(library.folder()), COMPILE + " " + LIST_CLASS_PATH);
                result = result.between(library.folder().resolve("target/classes"), dependenciesOf(library.folder()))
                        .inPlaceOfRelease(library.artifact());
            }
        }
        return result;
    }

    /** The projects around the module, and their other modules. */
    private List<Pom> othersInTree(Path module) throws IOException {
        Set<Path> folders = new LinkedHashSet<>();
        for (Path outer : projectsAround(module)) {
            folders.addAll(Pom.in(outer).reactor().keySet());
        }
        folders.remove(module);
        List<Pom> others = new ArrayList<>();
        for (Path folder : folders) {
            others.add(Pom.in(folder));
        }
        return others;
    }

    /** The outermost first. */
    private List<Path> projectsAround(Path module) {
        return job.outwardFrom(module).skip(1).filter(Pom::isIn).toList().reversed();
    }

    /** Maven's options that build the module, and from the tree whatever it depends on. */
    private List<String> selection(Path module) throws IOException {
        for (Path outer : projectsAround(module)) {
            Map<Path, List<String>> reactor = Pom.in(outer).reactor();
            if (reactor.containsKey(module)) {
                return selection(outer, module, reactor);
            }
        }
        List<String> dependencies = Pom.in(module).dependencies();
        List<Path> libraries = othersInTree(module).stream()
                .filter(other -> dependencies.contains(other.artifact()))
                .map(Pom::folder)
                .toList();
        for (Path outer : projectsAround(module)) {
            Map<Path, List<String>> reactor = Pom.in(outer).reactor();
            if (libraries.stream().anyMatch(reactor::containsKey)) {
                return selection(aggregator(List.of(outer, module)), module, reactor);
            }
        }
        return selection(module, module, Map.of());
    }

    private List<String> selection(Path top, Path module, Map<Path, List<String>> reactor) throws IOException {
        List<String> words = new ArrayList<>(profiles(List.of(module), reactor));
        if (!top.equals(job.folder())) {
            Path pom = top.resolve(Pom.NAME);
            words.addAll(List.of(
                    "-f", quote(pom.startsWith(job.tree().root()) ? job.tree().name(pom) : pom)));
        }
        if (!top.equals(module)) {
            words.addAll(List.of("-pl", quote(top.relativize(module)), "-am"));
        }
        return words;
    }

    private static List<String> profiles(Collection<Path> modules, Map<Path, List<String>> reactor) throws IOException {
        List<String> profiles = new ArrayList<>();
        for (Path module : modules) {
            profiles.addAll(reactor.getOrDefault(module, List.of()));
            profiles.addAll(Pom.in(module).generatorProfile());
        }
        return profileOptions(profiles);
    }

    private static List<String> profileOptions(List<String> profiles) {
        return profiles.stream().distinct().map(id -> quote("-P" + id)).toList();
    }

    /** Joins projects that their authors build one after the other, with an install in between. */
    private Path aggregator(List<Path> projects) throws IOException {
        String members = projects.stream()
                .map(project -> "<module><![CDATA[" + job.scratch().relativize(project) + "]]></module>")
                .collect(Collectors.joining());
        Files.writeString(job.scratch().resolve(Pom.NAME), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>io.github.warptally</groupId>
                  <artifactId>aggregator</artifactId>
                  <version>1</version>
                  <packaging>pom</packaging>
                  <modules>%s</modules>
                </project>
                """.formatted(members));
        return job.scratch();
    }

    private void run(List<String> selection, String goals) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(job.wrapper("mvnw").orElse("mvn"), "-B -ntp"));
        words.addAll(selection);
        words.addAll(List.of(goals, options));
        job.runWorkedOut(String.join(" ", words).strip());
    }
}
