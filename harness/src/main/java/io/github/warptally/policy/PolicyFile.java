package io.github.warptally.policy;

import io.github.warptally.result.InputException;
import io.github.warptally.result.Key;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** One {@code warptally.toml}. What is wrong in it is left out and listed, since a base's faults must not block a fix. */
public final class PolicyFile {
    /** A {@code [[benchmark]]} table. */
    record Section(Selector selector, Settings settings) {}

    public static final String NAME = "warptally.toml";
    /** Stands for a file that is absent. */
    public static final PolicyFile NONE = new PolicyFile(NAME, "");

    private static final int LARGEST_CHARS = 1 << 20;

    final String name;
    final String text;
    Settings top = Settings.NONE;
    boolean allowsUndecided;
    final List<Section> sections = new ArrayList<>();
    final List<Acceptance> acceptances = new ArrayList<>();
    final SortedMap<Integer, String> faultsByLine = new TreeMap<>();

    private PolicyFile(String name, String text) {
        this.name = name;
        this.text = text;
    }

    /** {@code name} is what messages call it. */
    public static PolicyFile parse(String name, String text) {
        var file = new PolicyFile(name, text);
        if (!text.isEmpty()) {
            new PolicyParser(file).parse();
        }
        return file;
    }

    public static PolicyFile read(Path file, String name) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException(name + " is a folder, not a policy.");
        }
        // Despite its name, it reads any text by its byte order mark, and as UTF-8 without one.
        try (Reader reader = XmlStreamReader.builder().setPath(file).get()) {
            char[] chars = new char[LARGEST_CHARS + 1];
            int length = IOUtils.read(reader, chars);
            if (length > LARGEST_CHARS) {
                throw new InputException(name + " is over the limit of 1 MiB.");
            }
            return parse(name, new String(chars, 0, length));
        }
    }

    /** The one in this folder or, within a Git repository, the nearest above it. */
    public static Optional<Path> find(Path folder) {
        Path nearest = null;
        Path start = folder.toAbsolutePath().normalize();
        for (Path above = start; above != null; above = above.getParent()) {
            if (nearest == null && Files.exists(above.resolve(NAME))) {
                nearest = above.resolve(NAME);
            }
            if (Files.exists(above.resolve(".git"))) {
                return Optional.ofNullable(nearest);
            }
        }
        return Optional.ofNullable(nearest).filter(start.resolve(NAME)::equals);
    }

    /** The command line's settings stand between the top of the file and its sections. */
    Terms terms(Key key, Settings given) {
        Terms terms = given.over(top.over(Terms.USUAL));
        for (Section section : sections) {
            if (section.selector.picks(key)) {
                terms = section.settings.over(terms);
            }
        }
        return terms;
    }

    List<String> faults() {
        return faultsByLine.entrySet().stream()
                .map(fault -> at(fault.getKey()) + fault.getValue())
                .toList();
    }

    Stream<Selector> selectors() {
        return Stream.concat(
                sections.stream().map(Section::selector), acceptances.stream().map(one -> one.selector));
    }

    /** A sentence for each pattern that picks nothing. */
    List<String> idlePatterns(Collection<Key> suite) {
        return selectors()
                .filter(selector -> suite.stream().noneMatch(selector::picks))
                .map(selector -> at(selector.line()) + selector.text() + " matches no benchmark.")
                .toList();
    }

    private String at(int line) {
        return name + ", line " + line + ": ";
    }

    /** Shards are checked out in different places, and some with other line ends. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PolicyFile file && lines().equals(file.lines());
    }

    @Override
    public int hashCode() {
        return lines().hashCode();
    }

    private List<String> lines() {
        return text.strip().lines().toList();
    }
}
