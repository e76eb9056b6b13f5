package io.github.warptally.compare;

import io.github.warptally.result.Inside;
import java.util.List;

/** Words the faults that the slower side's kernels have and the faster side's are known not to have. */
public final class FaultChange {
    private FaultChange() {}

    /** The one with the most to gain comes first. */
    public static List<String> of(Inside.Limits base, Inside.Limits head, boolean headIsSlower) {
        Inside.Limits slower = headIsSlower ? head : base;
        Inside.Limits faster = headIsSlower ? base : head;
        return slower.findings().stream()
                .filter(finding -> faster.ruledOut().contains(finding.kind()))
                .map(finding -> headIsSlower
                        ? finding.noun() + (finding.line() == null ? "" : " at " + finding.line())
                        : "no more " + finding.noun())
                .toList();
    }
}
