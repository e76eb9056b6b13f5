package io.github.warptally.recorder.rewriting;

import static java.util.Objects.requireNonNull;

import io.github.warptally.metric.CounterException;
import io.github.warptally.metric.Obstacle;
import io.github.warptally.relay.host.RecorderProcess;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ClassDesc;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The classes that JMH generated for one benchmark, with the hooks, in folders that go first on a class path. An agent
 * could do the same in the fork, but would warm up the JDK there.
 */
public final class GeneratedClasses implements AutoCloseable {
    private static final int VERSION_OFFSET = 6;

    private final String name;
    private final URLClassLoader classPath;
    private final ClassModel driver;
    private final Map<String, byte[]> classes = new HashMap<>();
    private final Map<Boolean, Path> folders = new HashMap<>();

    public GeneratedClasses(String name, String classPath, Path workingFolder) {
        this.name = name;
        this.classPath = new URLClassLoader(
                Stream.of(classPath.split(File.pathSeparator, -1))
                        .map(entry -> url(workingFolder.resolve(entry)))
                        .toArray(URL[]::new),
                ClassLoader.getPlatformClassLoader());
        driver = gather(internalName());
    }

    private static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String internalName() {
        return name.replace('.', '/');
    }

    /** A signed or sealed jar allows no class of a package to come from elsewhere, so the states' classes come along. */
    private ClassModel gather(String type) {
        byte[] bytes = read(type);
        classes.put(type, bytes);
        ClassModel model = parse(bytes);
        String ownPackage = type.substring(0, type.lastIndexOf('/') + 1);
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof ClassEntry used
                    && used.asInternalName().startsWith(ownPackage)
                    && !classes.containsKey(used.asInternalName())) {
                gather(used.asInternalName());
            }
        }
        return model;
    }

    private byte[] read(String type) {
        try (InputStream in = classPath.getResourceAsStream(type + ".class")) {
            if (in == null) {
                throw new CounterException("The class " + type.replace('/', '.') + " is not on the class path.");
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A later Java's class is read as if it were this one's. JMH generates nothing that would tell them apart. */
    private static ClassModel parse(byte[] bytes) {
        return ClassFile.of().parse(withVersion(bytes, Math.min(version(bytes), ClassFile.latestMajorVersion())));
    }

    private static int version(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getShort(VERSION_OFFSET);
    }

    private static byte[] withVersion(byte[] bytes, int version) {
        return ByteBuffer.wrap(bytes.clone())
                .putShort(VERSION_OFFSET, (short) version)
                .array();
    }

    public String name() {
        return name;
    }

    public boolean hasInvocationFixtures() {
        return HookInserter.hasInvocationFixtures(driver);
    }

    public boolean usesColdCache() {
        return classes.keySet().stream().anyMatch(type -> type.endsWith("ColdCache_jmhType"));
    }

    public Path forFork() {
        return folders.computeIfAbsent(false, this::write);
    }

    public Path forUntimedJvm() {
        return folders.computeIfAbsent(true, this::write);
    }

    private Path write(boolean bracketsCalls) {
        ClassDesc operationsType = parse(read(HookInserter.RAW_RESULTS)).fields().stream()
                .filter(field -> field.fieldName().equalsString("allOps"))
                .findFirst()
                .orElseThrow(() -> new CounterException(Obstacle.LOOP_NOT_FOUND))
                .fieldTypeSymbol();
        byte[] rewritten = new HookInserter(operationsType, bracketsCalls)
                .rewrite(
                        ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                                ClassHierarchyResolver.ofResourceParsing(classPath))),
                        driver);
        try {
            Path folder = Files.createTempDirectory("classes");
            for (Map.Entry<String, byte[]> type : classes.entrySet()) {
                Path file = folder.resolve(type.getKey() + ".class");
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.write(
                        file,
                        type.getKey().equals(internalName())
                                ? withVersion(rewritten, version(type.getValue()))
                                : type.getValue());
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        folders.values().forEach(folder -> RecorderProcess.delete(folder.toFile()));
        try {
            classPath.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
