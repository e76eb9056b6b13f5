package io.github.warptally.report.export;

import io.github.warptally.compare.Report;
import io.github.warptally.report.wording.PlainText;
import io.github.warptally.report.wording.Table;
import io.github.warptally.report.wording.Wording;
import io.github.warptally.result.Key;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A report for the test views of CI servers, with a test case for each benchmark. */
public final class JunitReport {
    private static final String PASSED = "system-out";
    private static final String FAILED = "failure";
    private static final String BROKEN = "error";
    private static final String SKIPPED = "skipped";

    /** GitLab shows the text of the element, and Jenkins also its message, which is the first line. */
    private record Case(String className, String name, String element, List<String> lines) {}

    private JunitReport() {}

    public static void write(Report report, Writer out) throws IOException {
        var wording = new Wording(report);
        Table table = Table.of(report, wording);
        // Jenkins refuses a file without cases, so this one is always there.
        List<Case> cases = new ArrayList<>(List.of(new Case(
                "warptally",
                "verdict",
                report.problems().isEmpty() ? PASSED : BROKEN,
                Stream.of(List.of(wording.headline(), wording.provenance()), report.problems(), report.notes())
                        .flatMap(List::stream)
                        .filter(line -> !line.isEmpty())
                        .toList())));
        table.lines().forEach(line -> cases.add(testCase(report, table, line)));
        try {
            write(cases, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out));
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private static Case testCase(Report report, Table table, Table.Line line) {
        Key key = line.row().key();
        // GitLab drops a case whose name it has seen, and matches cases between branches by it. So it is the whole key.
        String name = key.method() + (key.params().isEmpty() ? "" : " (" + key.paramsText() + ")") + " " + key.mode()
                + (key.threads() > 1 ? " " + key.threads() + " threads" : "");
        String cells = IntStream.range(0, line.cells().size())
                .filter(i -> table.columns().get(i).align() != Table.Align.NAME
                        && !line.cells().get(i).isEmpty())
                .mapToObj(i ->
                        table.columns().get(i).title() + ": " + line.cells().get(i))
                .collect(Collectors.joining("; "));
        String element = report.kind() != Report.Kind.COMPARISON
                ? PASSED
                : switch (line.row().verdict()) {
                    case REGRESSION -> line.row().fails() ? FAILED : SKIPPED;
                    case IMPROVEMENT, SAME -> line.row().undecided() ? SKIPPED : PASSED;
                    case INCONCLUSIVE, ADDED, REMOVED -> SKIPPED;
                };
        return new Case(
                key.benchmark().substring(0, Math.max(0, key.benchmark().lastIndexOf('.'))),
                name,
                element,
                Stream.concat(Stream.of(cells), line.remarks().stream()).toList());
    }

    private static void write(List<Case> cases, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartDocument();
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", "warptally");
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        xml.writeAttribute("failures", count(cases, FAILED));
        xml.writeAttribute("errors", count(cases, BROKEN));
        xml.writeAttribute("skipped", count(cases, SKIPPED));
        xml.writeCharacters("\n");
        for (Case one : cases) {
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", legal(one.className));
            xml.writeAttribute("name", legal(one.name));
            xml.writeStartElement(one.element);
            if (!one.element.equals(PASSED)) {
                xml.writeAttribute("message", legal(one.lines.getFirst()));
            }
            xml.writeCharacters(one.lines.stream().map(JunitReport::legal).collect(Collectors.joining("\n")));
            xml.writeEndElement();
            xml.writeEndElement();
            xml.writeCharacters("\n");
        }
        xml.writeEndElement();
        xml.writeCharacters("\n");
        xml.flush();
    }

    private static String count(List<Case> cases, String element) {
        return Long.toString(
                cases.stream().filter(one -> one.element.equals(element)).count());
    }

    /** XML has no way to write these two, nor most control characters. */
    private static String legal(String text) {
        return PlainText.harmless(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff");
    }
}
