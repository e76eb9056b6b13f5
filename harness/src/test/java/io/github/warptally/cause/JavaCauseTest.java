package io.github.warptally.cause;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCauseTest {
    private static final ProfileChange NO_ALLOCATION = change("", "");

    /** As in "a.B.run>a.C.get=70; a.B.run=30", in samples of a tenth each. */
    private static Profile profile(String stacks) {
        var profile = new Profile();
        for (String entry : stacks.isEmpty() ? new String[0] : stacks.split("; ", -1)) {
            List<String> frames = List.of(entry.split("=", 2)[0].split(">"));
            int owner = (int) frames.stream()
                            .filter(frame -> frame.startsWith("a."))
                            .count()
                    - 1;
            for (int i = 0; i < 10 * Integer.parseInt(entry.split("=", 2)[1]); i++) {
                profile.add(new CallStack(frames, owner, 42), 0.1);
            }
        }
        return profile;
    }

    private static ProfileChange change(String base, String head) {
        return new ProfileChange(profile(base), profile(head));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.B.run>a.C.hot=80; a.B.run>a.C.get=20 | a.B.run>a.C.hot=80; a.B.run>a.C.get=70 | +50 ns in C.get
            a.B.run>a.C.hot=80; a.B.run>a.C.get=70 | a.B.run>a.C.hot=80; a.B.run>a.C.get=20 | -50 ns in C.get
            a.B.run=90 | a.B.run=90; a.B.run>java.util.Pattern.compile=60 | +60 ns in B.run (Pattern.compile at line 42)
            a.B.run>a.C.get=90 | a.B.run>a.C.get=90; a.B.run>a.D.check>a.C.get=60 | +60 ns in C.get, called by D.check
            a.B.run>a.C.old=90 | a.B.run>a.C.renamed=120 | +30 ns in C.renamed
            a.B.run=90 | a.B.run=90; a.B.run>a.C.log>a.C.x=30; a.B.run>a.C.log>a.C.y=30; a.B.run>a.C.log>a.C.z=30 | +90 ns in what C.log calls
            a.B.x=30; a.B.y=30; a.B.z=30 | a.B.x=60; a.B.y=60; a.B.z=60 | +90 ns in no one method
            """)
    void namesWhereTheTimeWent(String base, String head, String sentence) {
        assertThat(JavaCause.of(change(base, head), NO_ALLOCATION, true)
                        .orElseThrow()
                        .sentence())
                .isEqualTo(sentence);
    }

    @Test
    void allocationIsNamedWhereItCanCostTheTimeOrFailedAGate() {
        ProfileChange allocation = change("", "a.B.run>a.C.get>new int[]=16");
        String clause = "+16 B allocated in C.get (new int[] at line 42)";

        Diagnosis quick = JavaCause.of(change("a.B.run=9", "a.B.run=19"), allocation, true)
                .orElseThrow();
        Diagnosis slow = JavaCause.of(change("a.B.run=9", "a.B.run=2009"), allocation, true)
                .orElseThrow();

        assertThat(quick.sentence()).isEqualTo("+10 ns in B.run, and " + clause);
        assertThat(slow.sentence()).isEqualTo("+2.0 us in B.run");
        assertThat(slow.details()).contains("Allocation in a.C.get: from 0 B to 16 B");
        assertThat(JavaCause.of(change("a.B.run=9", "a.B.run=9"), allocation, false)
                        .orElseThrow()
                        .sentence())
                .isEqualTo(clause);
        assertThat(JavaCause.of(change("a.B.run=9", "a.B.run=9"), NO_ALLOCATION, false))
                .isEmpty();
    }

    @Test
    void aMethodIsNamedOnceAndBeforeWhatIsNone() {
        ProfileChange allocation = change("", "a.B.run>new int[]=16");
        var unseen = profile("a.B.run=9");
        IntStream.range(0, 50).forEach(_ -> unseen.add(CallStack.of(CallStack.UNSEEN), 0.1));

        assertThat(JavaCause.of(change("a.B.run=9", "a.B.run=19"), allocation, true)
                        .orElseThrow()
                        .sentence())
                .isEqualTo("+10 ns in B.run, and +16 B allocated there (new int[] at line 42)");
        assertThat(JavaCause.of(new ProfileChange(profile("a.B.run=9"), unseen), allocation, true)
                        .orElseThrow()
                        .sentence())
                .isEqualTo("+16 B allocated in B.run (new int[] at line 42), and +5.0 ns in the JVM's own code");
    }

    @Test
    void aMethodThatGainedIsNamedEvenIfTheSamplerMissedMore() {
        Profile head = profile("a.B.run=4; a.B.run>a.C.get=20");
        IntStream.range(0, 400).forEach(_ -> head.add(CallStack.of(CallStack.UNSEEN), 0.1));

        assertThat(JavaCause.of(new ProfileChange(profile("a.B.run=4"), head), NO_ALLOCATION, true)
                        .map(Diagnosis::sentence))
                .contains("+60 ns in C.get and the JVM's own code");
    }

    @Property(tries = 20, seed = "1")
    void theScatterOfSamplesIsSeldomCalledACause(@ForAll long seed) {
        var random = new Random(seed);
        int named = 0;
        for (int trial = 0; trial < 20; trial++) {
            named += new ProfileChange(scattered(random, 100), scattered(random, 105))
                            .culprit()
                            .isPresent()
                    ? 1
                    : 0;
        }
        assertThat(named).isLessThanOrEqualTo(3);
    }

    private static Profile scattered(Random random, double nanos) {
        var profile = new Profile();
        random.ints(200, 0, 8).forEach(method -> profile.add(CallStack.of("a.B.m" + method), 1));
        return profile.scaledTo(nanos);
    }

    @Test
    void aFlameGraphKeepsWhatOnlyOneSideHas() {
        assertThat(FlameGraph.of(FlameGraph.Subject.TIME, change("a.B.run>a.C.old=9", "a.B.run>a.C.next=12"))
                        .frames())
                .map(frame -> "%d %s %.0f %.0f".formatted(frame.depth(), frame.name(), frame.base(), frame.head()))
                .containsExactly("0 each operation 9 12", "1 B.run 9 12", "2 C.next 0 12", "2 C.old 9 0");
    }
}
