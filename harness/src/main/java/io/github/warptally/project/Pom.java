package io.github.warptally.project;

import io.github.warptally.result.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The little of a POM that says how to reach its benchmarks. Nothing is inherited or interpolated. */
record Pom(Path folder, Node project) {
    static final String NAME = "pom.xml";

    private static final String GENERATOR = "jmh-generator";
    private static final Pattern PROPERTY = Pattern.compile("\\$\\{[^}]*}");

    static boolean isIn(Path folder) {
        return Files.isRegularFile(folder.resolve(NAME));
    }

    static Pom in(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        try {
            var factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            var parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return new Pom(folder, parser.parse(file.toFile()).getDocumentElement());
        } catch (SAXException | ParserConfigurationException e) {
            throw new InputException(
                    file + " cannot be read as XML: " + e.getMessage() + " If Maven takes it, give --build a command.");
        }
    }

    String artifact() {
        return String.join("", texts(project, "artifactId"));
    }

    /** Whether the file is one of this project's in a Maven repository, in any version. */
    boolean isPublishedAs(Path file) {
        String group = Stream.concat(texts(project, "groupId").stream(), texts(project, "parent", "groupId").stream())
                .findFirst()
                .orElse("");
        // A property can stand for anything.
        String coordinates = PROPERTY.splitAsStream("/" + group.replace('.', '/') + "/" + artifact() + "/")
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        return !file.startsWith(folder)
                && Pattern.compile(coordinates).matcher(file.toString()).find();
    }

    /** The artifacts that it depends on, with or without a profile. */
    List<String> dependencies() {
        return Stream.concat(Stream.of(project), at(project, "profiles", "profile"))
                .flatMap(part -> texts(part, "dependencies", "dependency", "artifactId").stream())
                .toList();
    }

    /** The first profile that brings JMH's generator, unless the POM has that anyway. */
    List<String> generatorProfile() {
        return names(project, GENERATOR) ? List.of() : firstProfileThatNames(GENERATOR);
    }

    /** The first profile that has to do with JMH at all, such as one that runs it. */
    List<String> jmhProfile() {
        return firstProfileThatNames(Tree.JMH);
    }

    private List<String> firstProfileThatNames(String text) {
        return at(project, "profiles", "profile")
                .filter(profile -> names(profile, text))
                .flatMap(profile -> texts(profile, "id").stream())
                .limit(1)
                .toList();
    }

    private static boolean names(Node part, String text) {
        return Stream.concat(at(part, "dependencies"), at(part, "build"))
                .anyMatch(node -> node.getTextContent().contains(text));
    }

    /** The folders of this project and of its modules at any depth, each with the profiles that bring it in. */
    Map<Path, List<String>> reactor() throws IOException {
        Map<Path, List<String>> reactor = new LinkedHashMap<>();
        addTo(reactor, List.of());
        return reactor;
    }

    private void addTo(Map<Path, List<String>> reactor, List<String> profiles) throws IOException {
        reactor.put(folder, profiles);
        addModules(project, reactor, profiles);
        for (Node profile : at(project, "profiles", "profile").toList()) {
            List<String> more = new ArrayList<>(profiles);
            more.addAll(texts(profile, "id"));
            addModules(profile, reactor, more);
        }
    }

    private void addModules(Node part, Map<Path, List<String>> reactor, List<String> profiles) throws IOException {
        for (String name : texts(part, "modules", "module")) {
            Path module = folder.resolve(name.replaceFirst("/pom\\.xml$", "")).normalize();
            if (isIn(module) && !reactor.containsKey(module)) {
                in(module).addTo(reactor, profiles);
            }
        }
    }

    private static List<String> texts(Node from, String... path) {
        return at(from, path).map(node -> node.getTextContent().strip()).toList();
    }

    private static Stream<Node> at(Node from, String... path) {
        Stream<Node> nodes = Stream.of(from);
        for (String name : path) {
            nodes = nodes.map(Node::getChildNodes)
                    .flatMap(
                            children -> IntStream.range(0, children.getLength()).mapToObj(children::item))
                    .filter(child -> child.getNodeName().equals(name));
        }
        return nodes;
    }
}
