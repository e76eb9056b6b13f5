package io.github.warptally.nvidia.driver;

import java.util.Comparator;

/** A CUDA release, as which both drivers and CUPTI are known. */
public record Version(int major, int minor) implements Comparable<Version> {
    /** The first with PM sampling. */
    public static final Version OLDEST_CUPTI = new Version(12, 6);

    private static final Comparator<Version> ORDER =
            Comparator.comparingInt(Version::major).thenComparingInt(Version::minor);

    public static Version ofDriver(int code) {
        return new Version(code / 1000, code % 1000 / 10);
    }

    /** Until CUDA 13, CUPTI numbered its own releases: 24 is 12.6, and 27 and 28 are both 12.9. */
    public static Version ofCupti(int code) {
        if (code >= 130_000) {
            return new Version(code / 10_000, code / 100 % 100);
        }
        return code >= 19 ? new Version(12, Math.min(code - 18, 9)) : new Version(11, 8);
    }

    @Override
    public int compareTo(Version other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
