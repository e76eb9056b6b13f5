package io.github.warptally.run;

import io.github.warptally.result.InputException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One of the parts of a suite, counted from 1. */
public record Shard(int index, int count) {
    static final Shard WHOLE = new Shard(1, 1);

    private static final Pattern TEXT = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

    public static Shard parse(String text) {
        Matcher parts = TEXT.matcher(text.replace(" ", ""));
        int index = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (index < 1 || index > Integer.parseInt(parts.group(2))) {
            throw new InputException(
                    "--shard takes I/N such as 2/4, with I from 1 to N and N up to 9999, not '" + text + "'.");
        }
        return new Shard(index, Integer.parseInt(parts.group(2)));
    }

    /**
     * Deals the benchmarks out like cards, since neighbours share a class and so tend to take equally long. Those that
     * only one build has run a single fork, and come last so that they displace no pair.
     */
    List<BaselineGroup> of(List<BaselineGroup> suite) {
        List<BaselineGroup> deck = suite.stream()
                .sorted(Comparator.comparing(group -> group.pairs() == 0))
                .toList();
        return IntStream.iterate(index - 1, i -> i < deck.size(), i -> i + count)
                .mapToObj(deck::get)
                .sorted(Comparator.comparingInt(BaselineGroup::number))
                .toList();
    }

    public String folderName() {
        return "shard-" + index + "-of-" + count;
    }

    static boolean namesOne(Path folder) {
        return String.valueOf(folder.getFileName()).matches("shard-\\d+-of-\\d+");
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
