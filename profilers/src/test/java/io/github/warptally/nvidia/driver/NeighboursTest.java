package io.github.warptally.nvidia.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    private static final long SELF = 7;
    private static final long GIGABYTE = 1L << 30;
    private static final double UNCOUNTED = Double.NaN;
    private static final Occupants EMPTY = compute(0);

    private static Occupants compute(long unlisted, Long... pids) {
        return new Occupants(Set.of(pids), Set.of(), unlisted);
    }

    private static Occupants graphics(long unlisted, Long... pids) {
        return new Occupants(Set.of(), Set.of(pids), unlisted);
    }

    private static Neighbours contained(Occupants atStart, Occupants now) {
        var neighbours = new Neighbours(atStart, SELF, false);
        neighbours.observe(now, true);
        return neighbours;
    }

    @Test
    void switchesBetweenTheBenchmarksOwnContextsAreNoObjection() {
        assertThat(contained(EMPTY, compute(0, SELF)).objection(9, 0)).isEmpty();
    }

    @Test
    void aListedProcessIsNamedUntilItLeaves() {
        Neighbours neighbours = contained(EMPTY, compute(0, SELF, 99L));
        neighbours.observe(compute(0, SELF), true);
        assertThat(neighbours.objection(0, 0)).get().asString().contains("PID 99");
        neighbours.forget();
        neighbours.observe(compute(0, SELF), true);
        assertThat(neighbours.objection(0, 0)).isEmpty();
    }

    @Test
    void underTheHostsNumbersOnlyOneNewcomerIsTheBenchmark() {
        assertThat(contained(EMPTY, compute(0, 5000L)).objection(0, 0)).isEmpty();
        assertThat(contained(EMPTY, compute(0, 5000L, 5001L)).objection(0, 0)).isPresent();
        assertThat(contained(compute(0, 4000L), compute(0, 4000L)).objection(0, 0))
                .get()
                .asString()
                .contains("PID 4000");
    }

    @Test
    void aNewcomerIsForeignIfTheBenchmarkHasNoContext() {
        for (Occupants now : List.of(compute(0, 5000L), compute(GIGABYTE))) {
            var neighbours = new Neighbours(EMPTY, SELF, false);
            neighbours.observe(now, false);
            assertThat(neighbours.objection(0, 0)).isPresent();
        }
    }

    @Test
    void memoryThatWasInUseBeforeTheBenchmarkIsAHiddenProcess() {
        assertThat(contained(compute(GIGABYTE), compute(GIGABYTE, SELF)).objection(0, 0))
                .get()
                .asString()
                .contains("outside this container");
    }

    @Test
    void memoryThatAppearsLaterMayBeManagedSoTheSwitchesDecide() {
        Neighbours neighbours = contained(EMPTY, compute(GIGABYTE, SELF));
        assertThat(neighbours.objection(0, 0)).isEmpty();
        assertThat(neighbours.objection(1, 0)).isPresent();
        assertThat(neighbours.objection(UNCOUNTED, 0)).isPresent();
    }

    @Test
    void onTheHostUnlistedMemoryHidesNoOne() {
        var neighbours = new Neighbours(compute(GIGABYTE), SELF, true);
        neighbours.observe(compute(GIGABYTE, SELF), true);
        assertThat(neighbours.objection(UNCOUNTED, 0)).isEmpty();
    }

    @Test
    void whereNvmlListsNobodyTheSwitchesDecide() {
        Neighbours neighbours = contained(EMPTY, compute(GIGABYTE));
        assertThat(neighbours.objection(0, 0)).isEmpty();
        assertThat(neighbours.objection(1, 0)).isPresent();
    }

    @Test
    void aBenchmarkThatIsListedOnlyUnderGraphicsIsNoStranger() {
        assertThat(contained(EMPTY, graphics(0, SELF)).objection(9, 3)).isEmpty();
        assertThat(contained(EMPTY, graphics(0, 5000L)).objection(UNCOUNTED, UNCOUNTED))
                .isEmpty();
        assertThat(contained(EMPTY, new Occupants(Set.of(5000L), Set.of(5000L), 0))
                        .objection(UNCOUNTED, UNCOUNTED))
                .isEmpty();
    }

    @Test
    void aBenchmarkThatIsListedOnlyUnderGraphicsHidesNoStranger() {
        assertThat(contained(EMPTY, new Occupants(Set.of(99L), Set.of(SELF), 0)).objection(0, 0))
                .get()
                .asString()
                .contains("PID 99");
        assertThat(contained(EMPTY, graphics(GIGABYTE, SELF)).objection(1, 0))
                .get()
                .asString()
                .contains("outside this container");
        assertThat(contained(graphics(0, 50L), graphics(0, 50L, 5000L)).objection(UNCOUNTED, 3))
                .get()
                .asString()
                .contains("desktop");
    }

    @Test
    void aNewcomerUnderGraphicsShowsWhichDeviceWasOpened() {
        assertThat(Neighbours.hasNewcomer(graphics(0, 50L), graphics(0, 50L, 5000L)))
                .isTrue();
        assertThat(Neighbours.hasNewcomer(graphics(0, 50L), graphics(0, 50L))).isFalse();
    }

    @Test
    void aDesktopSpoilsOnlyTheIterationsInWhichItDraws() {
        Neighbours neighbours = contained(EMPTY, new Occupants(Set.of(SELF), Set.of(50L), 0));
        assertThat(neighbours.objection(UNCOUNTED, 0)).isEmpty();
        assertThat(neighbours.objection(UNCOUNTED, 3)).get().asString().contains("desktop");
        assertThat(neighbours.objection(UNCOUNTED, UNCOUNTED)).isPresent();
    }
}
