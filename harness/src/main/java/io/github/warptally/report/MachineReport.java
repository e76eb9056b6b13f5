package io.github.warptally.report;

import io.github.warptally.metric.Check;
import io.github.warptally.metric.Offer;
import io.github.warptally.report.json.JsonFields;
import io.github.warptally.report.wording.PlainText;
import io.github.warptally.report.wording.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the doctor's checks and the list of counters. */
public final class MachineReport {
    private static final int WIDEST_NAME = 44;

    private MachineReport() {}

    public static void checks(List<Check> checks, Writer out) throws IOException {
        int width =
                checks.stream().mapToInt(check -> check.name().length()).max().orElse(1);
        for (Check check : checks) {
            String head = pad(label(check), 9) + pad(check.name(), width + 2);
            for (String line : (check.detail() + (check.fix().isEmpty() ? "" : "\n" + check.fix()))
                    .lines()
                    .toList()) {
                out.write(head + PlainText.harmless(line) + "\n");
                head = " ".repeat(head.length());
            }
        }
        long problems = checks.stream()
                .filter(check -> check.status() == Check.Status.PROBLEM)
                .count();
        out.write("\n" + (problems == 0 ? "No problems." : Wording.several(problems, "problem") + ".") + "\n");
    }

    public static void checksAsJson(List<Check> checks, Writer out) throws IOException {
        json(
                "checks",
                checks,
                out,
                check -> List.of(
                        "name", check.name(), "status", label(check), "detail", check.detail(), "fix", check.fix()));
    }

    public static void offers(List<Offer> offers, Writer out) throws IOException {
        Map<String, List<Offer>> groups = offers.stream()
                .collect(Collectors.groupingBy(
                        offer -> offer.obstacle().isEmpty()
                                ? "-prof " + offer.option() + "=NAME"
                                : "Not here: " + offer.obstacle(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (Map.Entry<String, List<Offer>> group : groups.entrySet()) {
            out.write(PlainText.harmless(group.getKey()) + "\n");
            int nameWidth = Math.min(
                    WIDEST_NAME,
                    group.getValue().stream()
                            .mapToInt(offer -> offer.name().length())
                            .max()
                            .orElse(0));
            int unitWidth = group.getValue().stream()
                    .mapToInt(offer -> offer.unit().length())
                    .max()
                    .orElse(0);
            for (Offer offer : group.getValue()) {
                out.write(PlainText.harmless("  " + pad(offer.name(), nameWidth) + "  " + pad(offer.unit(), unitWidth)
                                + "  " + offer.description().replaceAll("\\s+", " "))
                        + "\n");
            }
            out.write("\n");
        }
    }

    public static void offersAsJson(List<Offer> offers, Writer out) throws IOException {
        json(
                "counters",
                offers,
                out,
                offer -> List.of(
                        "name",
                        offer.name(),
                        "unit",
                        offer.unit(),
                        "description",
                        offer.description(),
                        "option",
                        offer.option(),
                        "obstacle",
                        offer.obstacle()));
    }

    /** An item's names and values alternate. */
    private static <T> void json(String name, List<T> items, Writer out, Function<T, List<String>> fields)
            throws IOException {
        JsonFields.writeIndented(out, json -> {
            json.writeStartObject();
            new JsonFields(json).objects(name, items, item -> {
                for (Iterator<String> words = fields.apply(item).iterator(); words.hasNext(); ) {
                    json.writeStringProperty(words.next(), words.next());
                }
            });
            json.writeEndObject();
        });
        out.write("\n");
    }

    private static String label(Check check) {
        return check.status().name().toLowerCase(Locale.ROOT);
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
