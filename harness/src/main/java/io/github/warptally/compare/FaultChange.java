package io.github.warptally.compare;

import io.github.warptally.result.KernelDetails;
import java.util.List;

/** Words the faults that the slower side's kernels have and the faster side's are known not to have. */
public final class FaultChange {
    private FaultChange() {}

    /** The one with the most to gain comes first. */
    public static List<String> of(KernelDetails.Limits base, KernelDetails.Limits head, boolean headIsSlower) {
        KernelDetails.Limits slower = headIsSlower ? head : base;
        KernelDetails.Limits faster = headIsSlower ? base : head;
        return slower.findings().stream()
                .filter(finding -> faster.ruledOut().contains(finding.kind()))
                .map(finding -> headIsSlower
                        ? finding.noun() + (finding.line() == null ? "" : " at " + finding.line())
                        : "no more " + finding.noun())
                .toList();
    }
}
